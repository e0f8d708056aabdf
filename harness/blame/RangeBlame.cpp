#include "harness/blame/RangeBlame.h"

#include "harness/compile/Ir.h"

#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/Analysis/DataFlow/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace phifuzz {
namespace {

using Ranges = llvm::MapVector<Value, ConstantIntRanges>;

bool isIntegerLike(Type type) {
  return !isa<TensorType, MemRefType>(type) &&
         getElementTypeOrSelf(type).isIntOrIndex();
}

/// `number` in each lane of `like`.
Value constantLike(OpBuilder &builder, Value like, IntegerAttr number) {
  TypedAttr value = number;
  if (auto vector = dyn_cast<VectorType>(like.getType()))
    value = DenseElementsAttr::get(vector.clone(number.getType()), number);
  return arith::ConstantOp::create(builder, like.getLoc(), value);
}

/// Results come first, since a block argument inherits their mistakes.
Ranges inferRanges(Operation *module) {
  DataFlowSolver solver;
  dataflow::loadBaselineAnalyses(solver);
  solver.load<dataflow::IntegerRangeAnalysis>();
  Ranges ranges;
  if (failed(solver.initializeAndRun(module)))
    return ranges;
  auto note = [&](ValueRange values) {
    for (Value value : values) {
      const auto *state =
          solver.lookupState<dataflow::IntegerValueRangeLattice>(value);
      if (isIntegerLike(value.getType()) && state &&
          !state->getValue().isUninitialized())
        ranges.insert({value, state->getValue().getValue()});
    }
  };
  module->walk([&](Operation *op) {
    if (op->getNumRegions() == 0 && isa<InferIntRangeInterface>(op))
      note(op->getResults());
  });
  module->walk([&](Block *block) { note(block->getArguments()); });
  module->walk([&](Operation *op) { note(op->getResults()); });
  return ranges;
}

Value isOutside(OpBuilder &builder, Value value,
                const ConstantIntRanges &range) {
  using arith::CmpIPredicate;
  Location location = value.getLoc();
  Value outside;
  for (const auto &[predicate, bound] :
       {std::pair{CmpIPredicate::slt, range.smin()},
        {CmpIPredicate::sgt, range.smax()},
        {CmpIPredicate::ult, range.umin()},
        {CmpIPredicate::ugt, range.umax()}}) {
    Value limit = constantLike(
        builder, value,
        builder.getIntegerAttr(getElementTypeOrSelf(value), bound));
    Value beyond =
        arith::CmpIOp::create(builder, location, predicate, value, limit);
    outside = outside ? arith::OrIOp::create(builder, location, outside, beyond)
                      : beyond;
  }
  return outside;
}

/// Divides by zero when `value` is out of its range and its operands are not.
void guard(Value value, const Ranges &ranges, const IRMapping &copies) {
  Location location = value.getLoc();
  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(copies.lookup(value));
  Value yes = constantLike(builder, value,
                           builder.getIntegerAttr(builder.getI1Type(), 1));
  Value excused = arith::XOrIOp::create(
      builder, location, yes,
      isOutside(builder, copies.lookup(value), ranges.find(value)->second));
  if (Operation *op = value.getDefiningOp())
    for (Value operand : op->getOperands())
      if (const auto *known = ranges.find(operand);
          known != ranges.end() &&
          succeeded(verifyCompatibleShape(operand.getType(), value.getType())))
        excused = arith::OrIOp::create(
            builder, location, excused,
            isOutside(builder, copies.lookup(operand), known->second));
  arith::DivUIOp::create(builder, location, yes, excused);
}

/// An op that gives `user` an integer with no range, although it had the ranges
/// of its own operands. The analysis takes such a value for one never made.
Operation *findSilentSource(Operation *user, const Ranges &ranges) {
  Operation *source = nullptr;
  user->walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (Operation *maker = operand.getDefiningOp();
          maker && !user->isAncestor(maker) &&
          isIntegerLike(operand.getType()) && !ranges.contains(operand))
        source = maker;
  });
  Operation *earlier = source ? findSilentSource(source, ranges) : nullptr;
  return earlier ? earlier : source;
}

} // namespace

unsigned findWrongRange(Operation *module,
                        function_ref<bool(Operation *)> misbehaves) {
  Ranges ranges = inferRanges(module);
  auto holdThrough = [&](const Ranges::value_type &last) {
    IRMapping copies;
    Ir guarded = adopt(module->clone(copies));
    for (const auto *entry = ranges.begin(); entry <= &last; ++entry)
      guard(entry->first, ranges, copies);
    return !misbehaves(guarded.get());
  };
  const auto *first = llvm::partition_point(ranges, holdThrough);
  if (first == ranges.end())
    return 0;
  Value value = first->first;
  Operation *op = value.getDefiningOp();
  if (!op)
    op = value.getParentBlock()->getParentOp();
  Operation *silent = findSilentSource(op, ranges);
  return positionOf(silent ? silent : op).first;
}

} // namespace phifuzz
