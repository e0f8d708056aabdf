#pragma once

// A pass may turn one op into many, all at that op's location. What they make
// for ops at other locations stands for its results, and what they take from
// such ops stands for its operands.

#include "oracles/refinement/Executable.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace phifuzz::refinement {

bool isConstant(mlir::Operation *op);

/// What the ops at one location did in one run.
struct Activity {
  /// All of them, whether they ran or not.
  llvm::SmallVector<mlir::Operation *> ops;
  std::vector<machine::TypedValue> results;
  /// The same for its constants, which matter only if that is all there is.
  std::vector<machine::TypedValue> constants;
  /// The ops that made `results`, and the scalars each time.
  llvm::SmallDenseSet<std::pair<mlir::Operation *, uint32_t>> makers;
  /// The same for `operands`.
  llvm::SmallDenseSet<std::pair<mlir::Operation *, uint32_t>> takers;
  /// By operand number in the source; all under 0 in the compiled program.
  std::map<unsigned, std::vector<machine::TypedValue>> operands;
  std::vector<machine::Step> stores;
  llvm::SmallDenseSet<uint32_t> storers;

  bool isFolded() const { return llvm::all_of(ops, isConstant); }
};

/// One run of a program decoded with `Stage::observe`, sorted by location.
class Record {
public:
  Record(Executable &executable, const InputSet &inputs,
         machine::RunOptions options, bool isSource);

  mlir::Operation *opAt(uint32_t origin) const {
    return origin < origins.size() ? origins[origin] : nullptr;
  }
  auto allOps() const {
    return llvm::make_filter_range(
        origins, [](mlir::Operation *op) { return op != nullptr; });
  }
  /// Of all ops at the location of `op`, which may be of another program.
  Activity &at(mlir::Operation *op);
  /// The op whose exported result a step shows, or null.
  mlir::Operation *makerOf(const machine::Step &step) const;

  Run run;
  std::vector<machine::Step> log;

private:
  const std::vector<mlir::Operation *> &origins;
  std::map<const void *, Activity> activities;
};

} // namespace phifuzz::refinement
