#pragma once

#include <chrono>
#include <cstdint>
#include <sys/types.h>

namespace phifuzz {

/// A pass that loops while it allocates would take the machine down first.
constexpr uint64_t maxResidentBytes = uint64_t{3} << 30;

/// Both are zero for a process that is gone.
std::chrono::milliseconds cpuTimeOf(pid_t process);
uint64_t residentBytesOf(pid_t process);

/// Whether a call into a compiler counts as a hang. The limit is on CPU time,
/// so that a busy machine makes none. A call that uses no CPU, in a deadlock,
/// gets several times as long.
bool overstays(std::chrono::nanoseconds cpuTime,
               std::chrono::nanoseconds waited,
               std::chrono::milliseconds timeout);

/// Whether a wait status tells of a signal that a user, a scheduler or the
/// kernel's killer sends. Such an end is no fault of the process.
bool endedFromOutside(int status);

/// How often work is started when it keeps ending that way.
constexpr unsigned startsAgainstKills = 3;

} // namespace phifuzz
