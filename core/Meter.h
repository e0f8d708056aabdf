#pragma once

#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <optional>

namespace phifuzz {

/// What CPU time can be spent on.
enum class Cost {
  // Inside the compiler under test.
  Parse,
  Passes,
  Verify,
  Serialize,
  RoundTrips,
  /// All of an `mlir-opt` or `mlir-translate` process.
  Tools,
  // Inside other people's code.
  Validate,
  Drivers,
  // In phifuzz's own.
  Generate,
  /// Decoding a source, choosing its inputs and running it.
  Reference,
  /// Decoding a compiled program, running it and comparing the outcomes.
  Compare,
};
constexpr size_t costCount = static_cast<size_t>(Cost::Compare) + 1;

/// `parse`, `round_trips`.
llvm::StringRef nameOf(Cost cost);

/// Starts to count, in this process and in all that it forks from now on. Until
/// then the meter costs nothing, and reads zero.
void startMeter();

/// What all those processes have spent so far.
std::chrono::nanoseconds readMeter(Cost cost);

/// Adds the time of another program.
void charge(Cost cost, std::chrono::nanoseconds time);

/// Charges this process's CPU time to one cost for as long as it lives, but for
/// the time that a later `Metered` takes over.
class Metered {
public:
  explicit Metered(Cost cost);
  ~Metered();
  Metered(const Metered &) = delete;
  Metered &operator=(const Metered &) = delete;

private:
  std::optional<Cost> outer;
};

} // namespace phifuzz
