#include "harness/sandbox/Cell.h"

#include "core/Errors.h"
#include "core/Usage.h"
#include "harness/blame/CrashReport.h"
#include "harness/compile/Activity.h"
#include "harness/compile/Names.h"
#include "harness/examine/NativeDriver.h"
#include "harness/sandbox/Child.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace std::chrono_literals;

namespace phifuzz {

/// Drivers and external tools have time-outs of their own. This one is only for
/// a bug of ours.
static constexpr auto outsideCompilerLimit = 10min;

/// The end of what has been written to a file.
static std::string readTail(int file) {
  constexpr off_t limit = 1 << 20;
  off_t size = lseek(file, 0, SEEK_END);
  std::string text(std::clamp<off_t>(size, 0, limit), '\0');
  text.resize(std::max<ssize_t>(
      pread(file, text.data(), text.size(), size - text.size()), 0));
  return text;
}

Cell::Cell(Hooks hooks) : hooks(std::move(hooks)) {}

Cell::~Cell() { rest(); }

void Cell::rest() {
  child.reset();
  activity.reset();
  if (output >= 0)
    close(std::exchange(output, -1));
  requestsServed = 0;
}

llvm::Error Cell::start() {
  output = memfd_create("phifuzz-output", MFD_CLOEXEC);
  if (output < 0)
    return broken("cannot share memory with a process: " +
                  llvm::sys::StrError());
  activity = std::make_unique<SharedArray<Activity>>(1);
  auto setUp = [this] {
    fcntl(output, F_SETFL, O_APPEND);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    recordActivityIn(&(*activity)[0]);
    hooks.inFork();
  };
  hooks.beforeFork();
  return Child::start(setUp, hooks.serve).moveInto(child);
}

/// False if the child has to be stopped. The limit is on CPU time, so that a
/// busy machine makes no hang.
bool Cell::waitForReply(Bounds bounds) {
  using Clock = std::chrono::steady_clock;
  const Activity &now = (*activity)[0];
  std::optional<uint64_t> serial;
  Clock::time_point since;
  std::chrono::milliseconds cpuSince{};
  std::optional<std::chrono::milliseconds> cpuAtFirst;
  uint64_t bytesSince = 0;
  while (!child->waitForReply(25ms)) {
    // One that someone has stopped would look hung.
    child->signal(SIGCONT);
    if (uint64_t next = now.serial; std::exchange(serial, next) != next) {
      since = Clock::now();
      cpuSince = child->cpuTime();
      bytesSince = child->residentBytes();
    }
    auto waited = Clock::now() - since;
    bool tooLong = now.pass[0] ? overstays(child->cpuTime() - cpuSince, waited,
                                           bounds.cpuTime)
                               : waited > outsideCompilerLimit;
    cpuAtFirst = cpuAtFirst.value_or(cpuSince);
    tooLong |= bounds.cpuTimeInAll &&
               child->cpuTime() - *cpuAtFirst > *bounds.cpuTimeInAll;
    uint64_t bytes = child->residentBytes();
    if (tooLong || bytes > bounds.residentBytes ||
        (now.pass[0] && bytes > bytesSince + bounds.bytesForPass))
      return false;
  }
  return true;
}

Cell::Death Cell::describeDeath(bool timedOut, int status) {
  const Activity &last = (*activity)[0];
  std::string said =
      readTail(output) + "\n" + symbolizer.describe({last.frames, last.depth});
  Finding finding = timedOut ? describeHang(said, last.pass)
                             : describeCrash(said, last.pass, last.verifying);
  finding.passes = last.passes;
  finding.inDriver =
      llvm::any_of(allNativeDrivers(), [&](const NativeDriver &driver) {
        return driver.name == finding.pass;
      });
  if (timedOut)
    return {finding, said};
  if (last.pattern[0])
    finding.pattern = shortName(last.pattern);
  finding.op = last.op;
  if (last.followedFilling)
    finding.symptom = Symptom::BadMemory;
  if (WIFSIGNALED(status))
    finding.summary += std::string(" (") + strsignal(WTERMSIG(status)) + ")";
  return {finding, said};
}

llvm::Expected<std::variant<std::string, Cell::Death>>
Cell::ask(llvm::StringRef request, Bounds bounds) {
  for (unsigned kills = 0; kills < startsAgainstKills;) {
    bool isFresh = !child;
    if (isFresh)
      if (llvm::Error error = start())
        return error;
    ++requestsServed;
    if (ftruncate(output, 0) != 0)
      return broken("cannot clear a file in memory: " + llvm::sys::StrError());
    child->send(request);
    bool timedOut = !waitForReply(bounds);
    if (timedOut) {
      // It notes where it is on the way out.
      child->signal(SIGABRT);
      child->waitForReply(2s);
    } else if (std::optional<std::string> reply = child->receive()) {
      return std::move(*reply);
    }
    int status = child->stop();
    bool wasKilled = !timedOut && endedFromOutside(status);
    kills += wasKilled;
    deaths += !wasKilled;
    // In a used fork, an earlier case may have done the damage.
    std::optional<Death> death;
    if (timedOut || (isFresh && !wasKilled))
      death = describeDeath(timedOut, status);
    rest();
    if (death)
      return std::move(*death);
  }
  return broken("the compiler keeps being killed from outside");
}

} // namespace phifuzz
