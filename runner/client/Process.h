#pragma once

#include "runner/job/Job.h"

#include <chrono>
#include <memory>
#include <span>
#include <sys/types.h>

namespace phifuzz {

/// How to start `phifuzz-vulkan`.
struct RunnerCommand {
  std::string program;
  std::vector<std::string> arguments;
  /// `NAME=value`, for variables that the user has not set.
  std::vector<std::string> environment;
};

/// A running `phifuzz-vulkan`. Destroying this kills it, unless this is a copy
/// that `fork` made.
class RunnerProcess {
public:
  using Deadline = std::chrono::steady_clock::time_point;
  enum Transfer { Done, Closed, TimedOut };

  /// Null if it cannot be started, and `problem` then says why.
  static std::unique_ptr<RunnerProcess> start(const RunnerCommand &command,
                                              std::string &problem);
  RunnerProcess(const RunnerProcess &) = delete;
  RunnerProcess &operator=(const RunnerProcess &) = delete;
  ~RunnerProcess();

  /// 0 once it is finished.
  pid_t id() const { return pid; }
  /// Whether it is this process's own child, and still listens.
  bool isUsable() const;

  Transfer send(const job::Bytes &message, Deadline deadline);
  /// What is no message of the job format counts as `Closed`.
  Transfer receive(job::Bytes &message, Deadline deadline);

  /// Ends it, and says how it went: "died of signal: Aborted", and below it
  /// the last line that it wrote to stderr.
  std::string finish();
  /// Whether `finish` found it ended by someone else's signal.
  bool wasKilled() const { return killed; }

private:
  RunnerProcess() = default;

  bool waitFor(short events, Deadline deadline) const;
  Transfer read(std::span<uint8_t> bytes, Deadline deadline);
  std::string lastWords() const;

  pid_t pid = 0;
  pid_t owner = 0;
  bool killed = false;
  /// A socket rather than pipes, since it can be written without SIGPIPE.
  int channel = -1;
  /// A file in memory, which unlike a pipe never blocks the writer.
  int errors = -1;
};

/// The path of the program that this process runs.
std::string ownProgram();

} // namespace phifuzz
