#include "runner/client/Process.h"

#include "runner/base/Spawn.h"
#include "runner/job/Format.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace phifuzz {
namespace {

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
  std::vector<std::string> words = command.arguments;
  words.insert(words.begin(), command.program);
  pid_t pid = startProgram(words, {ends[1], ends[1], process->errors},
                           command.environment);
  int error = errno;
  close(ends[1]);
  if (pid < 0)
    return failure(error);
  process->pid = pid;
  return process;
}

RunnerProcess::~RunnerProcess() {
  // In a fork, the numbers may by now be those of other files.
  if (owner != getpid())
    return;
  if (pid)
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
  int status = reap(std::exchange(pid, 0));
  killed = isExiting && endedFromOutside(status);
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
