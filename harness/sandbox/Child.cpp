#include "harness/sandbox/Child.h"

#include "core/Errors.h"
#include "core/Usage.h"
#include "runner/base/Orphans.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

using llvm::sys::RetryAfterSignal;

namespace phifuzz {
namespace {

void sendMessage(int socket, llvm::StringRef message) {
  uint64_t size = message.size();
  std::string frame(reinterpret_cast<char *>(&size), sizeof size);
  frame += message;
  for (llvm::StringRef rest = frame; !rest.empty();) {
    ssize_t sent = RetryAfterSignal(-1, ::send, socket, rest.data(),
                                    rest.size(), MSG_NOSIGNAL);
    if (sent <= 0)
      return;
    rest = rest.drop_front(sent);
  }
}

bool receiveBytes(int socket, char *data, size_t size) {
  while (size > 0) {
    ssize_t received = RetryAfterSignal(-1, ::read, socket, data, size);
    if (received <= 0)
      return false;
    data += received;
    size -= received;
  }
  return true;
}

std::optional<std::string> receiveMessage(int socket) {
  uint64_t size = 0;
  if (!receiveBytes(socket, reinterpret_cast<char *>(&size), sizeof size))
    return std::nullopt;
  std::string message(size, '\0');
  if (!receiveBytes(socket, message.data(), size))
    return std::nullopt;
  return message;
}

[[noreturn]] void runChild(int socket, llvm::function_ref<void()> setUp,
                           Child::Server serve) {
  setUp();
  // A sibling's socket that stayed open here would hide that sibling's death.
  closeOtherFiles(socket);
  while (std::optional<std::string> request = receiveMessage(socket))
    sendMessage(socket, serve(*request));
  _exit(0);
}

} // namespace

llvm::Expected<std::unique_ptr<Child>>
Child::start(llvm::function_ref<void()> setUp, Server serve) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return broken("cannot open a socket: " + llvm::sys::StrError());
  llvm::outs().flush();
  pid_t pid = startFork();
  if (pid == 0)
    runChild(ends[1], setUp, serve);
  std::string cause = pid < 0 ? llvm::sys::StrError() : "";
  close(ends[1]);
  if (pid < 0) {
    close(ends[0]);
    return broken("cannot start a process: " + cause);
  }
  return std::unique_ptr<Child>(new Child(pid, ends[0]));
}

void Child::send(llvm::StringRef request) const {
  sendMessage(socket, request);
}

bool Child::waitForReply(std::chrono::milliseconds limit) const {
  pollfd watched{socket, POLLIN, 0};
  return poll(&watched, 1, limit.count()) > 0;
}

std::optional<std::string> Child::receive() const {
  return receiveMessage(socket);
}

int Child::stop() {
  if (pid == 0)
    return 0;
  kill(-pid, SIGKILL);
  int status = reap(std::exchange(pid, 0));
  close(socket);
  return status;
}

void Child::signal(int number) const { kill(pid, number); }

std::chrono::milliseconds Child::cpuTime() const { return cpuTimeOf(pid); }

uint64_t Child::residentBytes() const { return residentBytesOf(pid); }

void adoptOrphans() {
  becomeHeir();
  // A fork inherits the handler, and runs it if a pass calls `exit`.
  static pid_t heir = getpid();
  std::atexit([] {
    if (getpid() == heir)
      endDescendants();
  });
}

void reapDescendants() { endDescendants(); }

} // namespace phifuzz
