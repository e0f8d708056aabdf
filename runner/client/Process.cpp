#include "runner/client/Process.h"

#include "runner/job/Format.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace phifuzz {
namespace {

/// What a user, a scheduler or the kernel's killer sends.
constexpr int signalsFromOutside[] = {SIGKILL, SIGTERM, SIGINT, SIGHUP};

std::vector<char *> pointersTo(std::vector<std::string> &strings) {
  std::vector<char *> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(),
                         [](std::string &string) { return string.data(); });
  return pointers;
}

/// Returns an error number. The child gets a process group of its own, so that
/// Ctrl-C at a terminal does not look like a crash of the driver.
int spawn(const RunnerCommand &command, int channel, int errors, pid_t &pid) {
  std::vector<std::string> arguments = {command.program};
  arguments.insert(arguments.end(), command.arguments.begin(),
                   command.arguments.end());
  arguments.insert(arguments.end(), {"--parent", std::to_string(getpid())});

  std::vector<std::string> environment;
  for (char **variable = environ; *variable; ++variable)
    environment.emplace_back(*variable);
  for (const std::string &setting : command.environment)
    if (!std::getenv(setting.substr(0, setting.find('=')).c_str()))
      environment.push_back(setting);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, channel, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO);
  // Only a runner built for an old system lacks it, and holds nothing to leak.
#if __GLIBC_PREREQ(2, 34)
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
#endif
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

std::unique_ptr<RunnerProcess>
RunnerProcess::start(const RunnerCommand &command, std::string &problem) {
  auto failure = [&](int error) {
    problem = "cannot start " + command.program + ": " + std::strerror(error);
    return nullptr;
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
  for (std::span<const uint8_t> rest = message; !rest.empty();) {
    if (!waitFor(POLLOUT, deadline))
      return TimedOut;
    ssize_t sent =
        ::send(channel, rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0)
      rest = rest.subspan(sent);
    else if (!mayRetry())
      return Closed;
  }
  return Done;
}

RunnerProcess::Transfer RunnerProcess::read(std::span<uint8_t> bytes,
                                            Deadline deadline) {
  while (!bytes.empty()) {
    if (!waitFor(POLLIN, deadline))
      return TimedOut;
    ssize_t received = recv(channel, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (received > 0)
      bytes = bytes.subspan(received);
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
  return read(std::span(message).subspan(job::headerSize), deadline);
}

std::string RunnerProcess::lastWords() const {
  std::array<char, 512> tail{};
  off_t start = std::max<off_t>(
      lseek(errors, 0, SEEK_END) - static_cast<off_t>(tail.size()), 0);
  ssize_t size =
      std::max<ssize_t>(pread(errors, tail.data(), tail.size(), start), 0);
  std::string text(tail.data(), size);
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

std::string RunnerProcess::finish() {
  bool isExiting = waitFor(POLLRDHUP, std::chrono::steady_clock::now());
  // A process that is already exiting keeps its own status.
  kill(pid, SIGKILL);
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
    ;
  pid = 0;
  killed = isExiting && WIFSIGNALED(status) &&
           std::ranges::count(signalsFromOutside, WTERMSIG(status)) > 0;
  std::string how =
      WIFSIGNALED(status)
          ? std::string("died of signal: ") + strsignal(WTERMSIG(status))
          : "exited with status " + std::to_string(WEXITSTATUS(status));
  std::string words = lastWords();
  return words.empty() ? how : how + "\n" + words;
}

std::string ownProgram() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

} // namespace phifuzz
