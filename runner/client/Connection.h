#pragma once

#include "runner/client/Process.h"

namespace phifuzz::runner {

/// A device, and how to start a runner that serves it.
struct Endpoint {
  job::Device device;
  RunnerCommand command;
};

/// The devices that `runner` describes as it is.
std::vector<Endpoint> devicesOf(const RunnerCommand &runner,
                                std::string &problem);

/// Every device that `runner` finds through the Vulkan loader, and SwiftShader
/// from a browser. `problem` says why a search failed, if one did.
std::vector<Endpoint> findDevices(const RunnerCommand &runner,
                                  std::string &problem);

/// Keeps the devices that have one of `filters` as their UUID or, in any case,
/// as a part of their name; all if there is no filter. Gives a complaint if a
/// filter matches none.
std::string keepMatching(std::vector<Endpoint> &endpoints,
                         std::span<const std::string> filters);

/// A name without what differs between machines: "llvmpipe" for "llvmpipe (LLVM
/// 15.0.6, 256 bits)", and "SwiftShader" for "SwiftShader Device (Subzero)".
std::string shortName(const job::Device &device);

/// Runs jobs on one device, in a process that is replaced when it dies, hangs
/// or loses the device.
class Connection {
public:
  /// The time-out covers one whole job.
  Connection(Endpoint endpoint, std::chrono::milliseconds timeout)
      : endpoint(std::move(endpoint)), timeout(timeout) {}

  const job::Device &device() const { return endpoint.device; }

  /// Starts the process unless it is ready. Says why that failed, or nothing.
  std::string open();
  /// Ends the process, so that the next job has one of its own.
  void close();
  job::Result run(const job::Job &job) { return run(job, timeout); }
  job::Result run(const job::Job &job, std::chrono::milliseconds limit);
  /// 0 while there is no process.
  pid_t processId() const { return process ? process->id() : 0; }

private:
  job::Result exchange(job::Bytes message, std::chrono::milliseconds limit);

  Endpoint endpoint;
  std::chrono::milliseconds timeout;
  std::unique_ptr<RunnerProcess> process;
  unsigned jobsRun = 0;
};

} // namespace phifuzz::runner
