#pragma once

#include "oracles/machine/Program.h"

#include "llvm/ADT/MapVector.h"

namespace phifuzz::machine {

/// What one comparison of a program has met.
struct Compared {
  enum Outcome : uint8_t {
    WasTrue = 1,
    WasFalse = 2,
    WasEqual = 4,
    Everything = WasTrue | WasFalse | WasEqual,
  };
  uint8_t outcomes = 0;
  Type type;
  /// The operands that came closest to each other.
  uint64_t left = 0, right = 0;
  /// Their difference: wrapped for integers, and infinite beside a NaN.
  long double gap = 0;

  /// Takes in what `other` met, and says whether that came closer.
  bool merge(const Compared &other);
};

/// The comparisons of a run, in the order in which it first reached them.
class ComparisonLog {
public:
  void note(const Instruction &comparison, const Value &left,
            const Value &right, const Value &result);

  llvm::MapVector<const Instruction *, Compared> sites;
};

} // namespace phifuzz::machine
