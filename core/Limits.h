#pragma once

#include <cstdint>
#include <optional>

/// How large a case may be. docs/cases.md states these for users.
namespace phifuzz {

/// Of all the cases in one file together. Each `RUN:` line repeats the file,
/// and each section is padded to keep its line numbers.
constexpr uint64_t maxExpandedBytes = 256 << 20;
/// `RUN:` and `DEFINE:` lines in one file.
constexpr unsigned maxRunLines = 1000;

/// MLIR's parser and printer recurse, so a deeper program would be reported as
/// their crash.
constexpr unsigned maxNesting = 1000;
constexpr unsigned maxPipelineNesting = 100;
constexpr unsigned maxPasses = 10'000;

/// The scalars of one argument, and of all that an entry has.
constexpr uint64_t maxArgumentSize = 1 << 20;
constexpr uint64_t maxArgumentsSize = 8 * maxArgumentSize;

/// What the user allows a run on the reference: its steps, and the bytes that
/// it allocates.
struct AskedLimits {
  std::optional<uint64_t> fuel, memoryBytes;
};

/// In one grid.
constexpr uint64_t maxWorkgroups = 1 << 24;

} // namespace phifuzz
