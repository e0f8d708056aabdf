#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>

namespace phifuzz {

/// Tells a pattern that rewrote its op from one that was only tried.
///
/// MLIR shows an action handler each attempt, but not its result. The closure
/// that makes the attempt does hold a reference to the driver's flag for a
/// match. Its place in the closure is up to the compiler that built MLIR, so
/// it is found by watching a pattern that matches and one that does not.
class MatchFlag {
public:
  /// Nothing if no capture behaves as that flag must.
  static std::optional<MatchFlag> find();

  /// `attempt` is what the handler of an `apply-pattern` action was given, and
  /// has just called.
  bool isSetAfter(llvm::function_ref<void()> attempt) const;

private:
  explicit MatchFlag(unsigned capture) : capture(capture) {}

  unsigned capture;
};

} // namespace phifuzz
