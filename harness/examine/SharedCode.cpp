#include "harness/examine/SharedCode.h"

#include "harness/compile/Ir.h"
#include "harness/examine/Blame.h"

#include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace phifuzz {

static bool isInElseBranch(Operation *op) {
  for (; op->getParentOp(); op = op->getParentOp())
    if (op->getParentOp()->getName().getStringRef() == "affine.if" &&
        op->getParentRegion()->getRegionNumber() == 1)
      return true;
  return false;
}

bool hasUnclearDroppedDims(Operation *op) {
  if (op->getName().getStringRef() != "memref.subview")
    return false;
  auto steps = cast<OffsetSizeAndStrideOpInterface>(op).getMixedStrides();
  size_t rank = cast<ShapedType>(op->getResult(0).getType()).getRank();
  return rank < steps.size() && !areAllConstantIntValue(steps, 1);
}

bool takesUnclearSubview(Operation *op) {
  return llvm::any_of(op->getOperands(), [](Value operand) {
    Operation *source = operand.getDefiningOp();
    return source && hasUnclearDroppedDims(source);
  });
}

void blameDroppedDims(Finding &finding) {
  finding.typeClass = sharedCodeFault;
  finding.cause = "the dropped dimensions of a subview with steps";
}

void blameElseBranches(Toolchain &toolchain, Operation *before,
                       const PassStep &step, const BaselineOptions &options,
                       Finding &finding) {
  if (!finding.pattern.empty() || !StringRef(step.name).starts_with("affine-"))
    return;
  Ir copy = clone(before);
  bool isChanged = false;
  copy->walk([&](Operation *op) {
    if (!isa<affine::AffineReadOpInterface, affine::AffineWriteOpInterface>(
            op) ||
        !isInElseBranch(op))
      return;
    OpBuilder builder(op);
    for (Value loaded : op->getResults()) {
      TypedAttr zero = builder.getZeroAttr(loaded.getType());
      if (!zero)
        return;
      loaded.replaceAllUsesWith(
          arith::ConstantOp::create(builder, op->getLoc(), zero));
    }
    op->erase();
    isChanged = true;
  });
  if (!isChanged || compareAfter(toolchain, copy.get(), step, options,
                                 *finding.inputs) != Comparison::Agrees)
    return;
  finding.typeClass = sharedCodeFault;
  finding.cause = "an access in the else branch of affine.if";
}

} // namespace phifuzz
