#pragma once

#include "core/Pipeline.h"

#include <set>

namespace mlir {
class NamedAttribute;
class Operation;
} // namespace mlir

namespace phifuzz::mutate {

/// Keeps a mutant within what a seed promises its compiler, where neither the
/// verifier nor the reference would notice that it no longer is. A pass that
/// goes wrong on such a mutant would be a false alarm.
class Guard {
public:
  Guard(mlir::Operation *seed, llvm::ArrayRef<PassStep> passes);

  /// Whether the op has to stay as it is.
  bool isFrozen(mlir::Operation *op) const;

  /// Whether a mutant has the frozen ops of the seed, and takes no liberty that
  /// the seed does not.
  bool admits(mlir::Operation *mutant) const;

  /// Whether it holds the sizes that a transform tiles by, which may be any.
  static bool isListOfTiles(mlir::Operation *op,
                            mlir::NamedAttribute attribute);

  /// Whether an attribute of that name is a promise, or the op's own structure.
  static bool isFixedAttribute(llvm::StringRef name);

private:
  /// Hashes, which mean something only within one context.
  struct Census {
    std::vector<size_t> frozen;
    std::set<size_t> liberties;
  };

  Census takeCensus(mlir::Operation *module) const;

  bool assumesNoAliasing = false;
  bool hasViews = false;
  bool unrolls = false;
  Census ofSeed;
};

} // namespace phifuzz::mutate
