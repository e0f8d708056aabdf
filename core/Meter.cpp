#include "core/Meter.h"

#include <array>
#include <atomic>
#include <ctime>
#include <sys/mman.h>
#include <utility>

using std::chrono::nanoseconds;

namespace phifuzz {
namespace {

using Totals = std::array<std::atomic<int64_t>, costCount>;

/// In shared memory, so that nothing is lost when a process crashes.
Totals *totals = nullptr;
std::optional<Cost> running;
nanoseconds runningSince;

/// Gives the cost that ran until now.
std::optional<Cost> switchTo(std::optional<Cost> next) {
  if (!totals)
    return std::nullopt;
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
  if (totals)
    return;
  void *shared = mmap(nullptr, sizeof(Totals), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared != MAP_FAILED)
    totals = new (shared) Totals{};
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
