#pragma once

#include "runner/base/Spawn.h"

#include <chrono>
#include <cstdint>

namespace phifuzz {

/// A pass that loops while it allocates would take the machine down first.
constexpr uint64_t maxResidentBytes = uint64_t{3} << 30;

/// Both are zero for a process that is gone.
std::chrono::milliseconds cpuTimeOf(pid_t process);
uint64_t residentBytesOf(pid_t process);

inline std::chrono::microseconds cpuTimeIn(const rusage &usage) {
  std::chrono::microseconds total{};
  for (timeval time : {usage.ru_utime, usage.ru_stime})
    total += std::chrono::seconds(time.tv_sec) +
             std::chrono::microseconds(time.tv_usec);
  return total;
}

/// Of this process, and of all its descendants that have been waited for.
inline std::chrono::microseconds cpuTimeWithChildren() {
  rusage own{}, children{};
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  return cpuTimeIn(own) + cpuTimeIn(children);
}

/// Whether a call into a compiler counts as a hang. The limit is on CPU time,
/// so that a busy machine makes none. A call that uses no CPU, in a deadlock,
/// gets several times as long.
bool overstays(std::chrono::nanoseconds cpuTime,
               std::chrono::nanoseconds waited,
               std::chrono::milliseconds timeout);

} // namespace phifuzz
