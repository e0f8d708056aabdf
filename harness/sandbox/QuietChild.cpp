#include "harness/sandbox/QuietChild.h"

#include "core/Errors.h"
#include "core/Usage.h"

#include <cstring>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace std::chrono_literals;

namespace phifuzz {

/// An MLIRContext only grows, so the fork is replaced now and then.
static constexpr unsigned requestsPerFork = 3000;

void QuietChild::rest() {
  // A handle that came through `fork` is to the child of another process.
  if (parent != getpid())
    std::ignore = child.release();
  child.reset();
  requestsServed = 0;
}

llvm::Error QuietChild::start() {
  parent = getpid();
  auto setUp = [] {
    int nowhere = open("/dev/null", O_WRONLY);
    for (int stream : {STDOUT_FILENO, STDERR_FILENO})
      if (nowhere >= 0)
        dup2(nowhere, stream);
    rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
  };
  return Child::start(setUp, serve).moveInto(child);
}

llvm::Expected<std::string> QuietChild::ask(llvm::StringRef request) {
  if (parent != getpid() || requestsServed >= requestsPerFork)
    rest();
  if (!child)
    if (llvm::Error error = start())
      return error;
  ++requestsServed;
  child->send(request);

  // Most replies come at once, so the clocks are read only after a wait.
  auto since = std::chrono::steady_clock::now();
  std::optional<std::chrono::milliseconds> cpuSince;
  while (!child->waitForReply(100ms)) {
    if (!cpuSince)
      cpuSince = child->cpuTime();
    if (overstays(child->cpuTime() - *cpuSince,
                  std::chrono::steady_clock::now() - since, timeout) ||
        child->residentBytes() > maxResidentBytes) {
      rest();
      return broken("runs out of time or memory");
    }
  }
  if (std::optional<std::string> reply = child->receive())
    return std::move(*reply);
  int status = child->stop();
  rest();
  return broken(llvm::Twine("crashes (") +
                (WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "exit") +
                ")");
}

} // namespace phifuzz
