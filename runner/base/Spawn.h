#pragma once

#include <array>
#include <span>
#include <string>
#include <sys/resource.h>
#include <sys/types.h>

/// The one way in which phifuzz starts a process.
namespace phifuzz {

/// Standard input, output and error.
using Streams = std::array<int, 3>;

/// What a shell exits with when it cannot start a program.
constexpr int cannotStart = 127;

/// As `fork`, but the child is killed when this process dies. It has a process
/// group of its own, so that Ctrl-C does not look like its crash.
pid_t startFork();

/// Runs a program in such a fork, with no open file but `streams`. Each of
/// `defaults` is `NAME=value`, for a variable that is not set. If it cannot
/// run, the fork says why and exits with `cannotStart`.
pid_t startProgram(std::span<const std::string> command, const Streams &streams,
                   std::span<const std::string> defaults = {});

/// Makes them the standard streams of this process.
void useStreams(Streams streams);

/// Closes every file but the standard streams and `kept`.
void closeOtherFiles(int kept = -1);

/// Waits for a child's end, and gives its wait status.
int reap(pid_t child, rusage *usage = nullptr);

/// Whether a wait status tells of a signal that a user, a scheduler or the
/// kernel's killer sends. Such an end is no fault of the process.
bool endedFromOutside(int status);

/// How often work is started when it keeps ending that way.
constexpr unsigned startsAgainstKills = 3;

} // namespace phifuzz
