#include "core/Meter.h"

#include "core/SharedArray.h"

#include <array>
#include <atomic>
#include <ctime>
#include <utility>

using std::chrono::nanoseconds;

namespace phifuzz {
namespace {

/// In shared memory, so that nothing is lost when a process crashes.
std::optional<SharedArray<std::atomic<int64_t>>> totals;
std::optional<Cost> running;
nanoseconds runningSince;

/// Gives the cost that ran until now.
std::optional<Cost> switchTo(std::optional<Cost> next) {
  // Reading this clock takes a system call.
  if (!totals || next == running)
    return running;
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  nanoseconds now =
      std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
  if (running)
    charge(*running, now - runningSince);
  runningSince = now;
  return std::exchange(running, next);
}

} // namespace

llvm::StringRef nameOf(Cost cost) {
  static constexpr std::array<llvm::StringLiteral, costCount> names = {
      "parse",    "passes",  "verify",   "serialize", "round_trips", "tools",
      "validate", "drivers", "generate", "reference", "compare"};
  return names[static_cast<size_t>(cost)];
}

void startMeter() {
  if (!totals)
    totals.emplace(costCount);
}

nanoseconds readMeter(Cost cost) {
  return nanoseconds(totals ? (*totals)[static_cast<size_t>(cost)].load() : 0);
}

void charge(Cost cost, nanoseconds time) {
  if (totals)
    (*totals)[static_cast<size_t>(cost)] += time.count();
}

Metered::Metered(Cost cost) : outer(switchTo(cost)) {}

Metered::~Metered() { switchTo(outer); }

} // namespace phifuzz
