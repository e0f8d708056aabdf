#pragma once

#include "harness/compile/Selector.h"

#include <vector>

namespace phifuzz {

/// A test of the values that an op is given as it runs: `$0 == min and $1 < 0`.
/// docs/antidotes.md has the language.
class Condition {
public:
  static llvm::Expected<Condition> read(Scanner &scanner);

  /// Makes the program undefined whenever `op` is reached with such values, in
  /// any lane. It does nothing to an op that lacks them.
  void forbidAt(mlir::Operation *op, llvm::StringRef pipeline) const;

  struct Clause {
    std::string left;
    unsigned comparison = 0;
    std::string right;
  };

private:
  /// One of these must hold, with all its clauses.
  std::vector<std::vector<Clause>> choices;
};

} // namespace phifuzz
