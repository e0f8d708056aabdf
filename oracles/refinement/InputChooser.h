#pragma once

#include "oracles/refinement/Directives.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz::refinement {

/// The numbers that a program mentions, since its branches turn on them.
struct Constants {
  explicit Constants(mlir::Operation *program);
  /// Null ones are passed over.
  explicit Constants(llvm::ArrayRef<mlir::Operation *> ops);

  std::vector<int64_t> integers;
  std::vector<double> floats;
};

/// The type from whose values those of an argument are chosen.
machine::Type rangeOf(const Port &port, bool narrowIndex);

/// Input set `number` of an endless, fixed sequence, with what is `given` in
/// its place. The first sets are tame, so that they are the likeliest to be
/// defined.
InputSet chooseInputs(unsigned number, const Signature &signature,
                      const Given &given, const Constants &constants,
                      bool narrowIndex);

/// After this many sets, the results of external functions repeat.
constexpr unsigned externalSeeds = 8;

} // namespace phifuzz::refinement
