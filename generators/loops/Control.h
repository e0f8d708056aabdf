#pragma once

#include "generators/loops/Function.h"

// Loops and conditionals, in affine or in scf as the plan's style says.
namespace phifuzz::gen::loops {

/// From the greatest lower bound to before the least upper bound.
struct Range {
  std::vector<Index> lower;
  std::vector<Index> upper;
  int64_t step = 1;
  /// The variable plus this is an index into the extent that the range is for.
  int64_t shift = 0;
  /// The variable's interval. It is never empty, though the range may be.
  int64_t low = 0;
  int64_t high = 0;

  int64_t maxTrips() const { return (high - low) / step + 1; }
  bool isConstant() const;
};

/// What a range may be like.
struct RangeRules {
  /// The loop's op, which names the features.
  llvm::StringRef op;
  /// It visits every index of the extent.
  bool isFull = false;
  bool mayBeEmpty = true;
  /// Its bounds may depend on the loops around it.
  bool mayDepend = true;
};

/// A range over some indices of an extent, whose value `size` is.
Range randomRange(Function &function, const Index &size,
                  const RangeRules &rules);

/// Writes a loop's body, given its induction variables.
using LoopBody = llvm::function_ref<void(llvm::ArrayRef<Index>)>;

llvm::StringRef sequentialLoopName(const Function &function);

/// A sequential loop that carries `carried` values.
void emitFor(Function &function, const Range &range, unsigned carried,
             LoopBody body);

/// An `affine.parallel`, `scf.parallel` or `scf.forall`, as `op` says. Only the
/// first two can reduce.
void emitParallel(Function &function, llvm::StringRef op,
                  llvm::ArrayRef<Range> ranges, bool reduces, LoopBody body);

/// A conditional, perhaps with an else and a result.
void emitIf(Function &function, llvm::function_ref<void()> branch);

/// An op with which the order of a reduction does not matter, for integers.
llvm::StringRef randomCombiner(Function &function);

} // namespace phifuzz::gen::loops
