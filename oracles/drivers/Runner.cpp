#include "oracles/drivers/Runner.h"

#include "core/Errors.h"
#include "core/Usage.h"
#include "runner/job/Format.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::StringRef;

namespace phifuzz {
namespace {

std::vector<char *> pointersTo(std::vector<std::string> &strings) {
  std::vector<char *> pointers(strings.size() + 1);
  llvm::transform(strings, pointers.begin(),
                  [](std::string &string) { return string.data(); });
  return pointers;
}

/// Returns an error number. The child gets a process group of its own, so that
/// Ctrl-C at a terminal does not look like a crash of the driver.
int spawn(const RunnerCommand &command, int channel, int errors, pid_t &pid) {
  std::vector<std::string> arguments = {command.program};
  llvm::append_range(arguments, command.arguments);
  arguments.insert(arguments.end(), {"--parent", std::to_string(getpid())});

  std::vector<std::string> environment;
  for (char **variable = environ; *variable; ++variable)
    environment.emplace_back(*variable);
  for (const std::string &setting : command.environment)
    if (!std::getenv(StringRef(setting).split('=').first.str().c_str()))
      environment.push_back(setting);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, channel, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t unblocked;
  sigemptyset(&unblocked);
  posix_spawnattr_setsigmask(&attributes, &unblocked);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  int error =
      posix_spawn(&pid, command.program.c_str(), &files, &attributes,
                  pointersTo(arguments).data(), pointersTo(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

bool mayRetry() { return errno == EAGAIN || errno == EINTR; }

} // namespace

llvm::Expected<std::unique_ptr<RunnerProcess>>
RunnerProcess::start(const RunnerCommand &command) {
  auto failure = [&](int error) {
    return broken("cannot start " + command.program + ": " +
                  llvm::sys::StrError(error));
  };
  std::unique_ptr<RunnerProcess> process(new RunnerProcess);
  process->owner = getpid();
  process->errors = memfd_create("phifuzz-vulkan", MFD_CLOEXEC);
  int ends[2];
  if (process->errors < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return failure(errno);
  process->channel = ends[0];
  pid_t pid = 0;
  int error = spawn(command, ends[1], process->errors, pid);
  close(ends[1]);
  if (error)
    return failure(error);
  process->pid = pid;
  return process;
}

RunnerProcess::~RunnerProcess() {
  if (pid && owner == getpid())
    finish();
  for (int descriptor : {channel, errors})
    if (descriptor >= 0)
      close(descriptor);
}

bool RunnerProcess::isUsable() const {
  // An idle runner says nothing, so only its end makes the channel readable.
  pollfd state{channel, POLLIN, 0};
  return pid && owner == getpid() && poll(&state, 1, 0) == 0;
}

bool RunnerProcess::waitFor(short events, Deadline deadline) const {
  pollfd state{channel, events, 0};
  while (true) {
    auto left = std::chrono::ceil<std::chrono::milliseconds>(
        deadline - std::chrono::steady_clock::now());
    if (poll(&state, 1, std::clamp<int64_t>(left.count(), 0, INT_MAX)) > 0)
      return true;
    if (left.count() <= 0)
      return false;
  }
}

RunnerProcess::Transfer RunnerProcess::send(const job::Bytes &message,
                                            Deadline deadline) {
  for (llvm::ArrayRef<uint8_t> rest = message; !rest.empty();) {
    if (!waitFor(POLLOUT, deadline))
      return TimedOut;
    ssize_t sent =
        ::send(channel, rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0)
      rest = rest.drop_front(sent);
    else if (!mayRetry())
      return Closed;
  }
  return Done;
}

RunnerProcess::Transfer
RunnerProcess::read(llvm::MutableArrayRef<uint8_t> bytes, Deadline deadline) {
  while (!bytes.empty()) {
    if (!waitFor(POLLIN, deadline))
      return TimedOut;
    ssize_t received = recv(channel, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (received > 0)
      bytes = bytes.drop_front(received);
    else if (received == 0 || !mayRetry())
      return Closed;
  }
  return Done;
}

RunnerProcess::Transfer RunnerProcess::receive(job::Bytes &message,
                                               Deadline deadline) {
  message.resize(job::headerSize);
  if (Transfer transfer = read(message, deadline); transfer != Done)
    return transfer;
  std::optional<size_t> size = job::payloadSize(message);
  if (!size)
    return Closed;
  message.resize(job::headerSize + *size);
  return read(
      llvm::MutableArrayRef<uint8_t>(message).drop_front(job::headerSize),
      deadline);
}

std::string RunnerProcess::lastWords() const {
  std::array<char, 512> tail{};
  off_t start = std::max<off_t>(
      lseek(errors, 0, SEEK_END) - static_cast<off_t>(tail.size()), 0);
  ssize_t size =
      std::max<ssize_t>(pread(errors, tail.data(), tail.size(), start), 0);
  StringRef text = StringRef(tail.data(), size).trim();
  return text.substr(text.rfind('\n') + 1).str();
}

std::string RunnerProcess::finish() {
  bool isExiting = waitFor(POLLRDHUP, std::chrono::steady_clock::now());
  // A process that is already exiting keeps its own status.
  kill(pid, SIGKILL);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, pid, &status, 0);
  pid = 0;
  killed = isExiting && endedFromOutside(status);
  std::string how =
      WIFSIGNALED(status)
          ? std::string("died of signal: ") + strsignal(WTERMSIG(status))
          : "exited with status " + std::to_string(WEXITSTATUS(status));
  std::string words = lastWords();
  return words.empty() ? how : how + "\n" + words;
}

RunnerCommand defaultRunner() {
  llvm::SmallString<128> path(llvm::sys::fs::getMainExecutable("", nullptr));
  llvm::sys::path::remove_filename(path);
  llvm::sys::path::append(path, "phifuzz-vulkan");
  return {.program = path.str().str()};
}

} // namespace phifuzz
