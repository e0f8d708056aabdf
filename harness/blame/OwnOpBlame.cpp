#include "harness/blame/OwnOpBlame.h"

#include "harness/compile/Ir.h"
#include "harness/compile/Toolchain.h"
#include "harness/meaning/Folders.h"
#include "harness/meaning/OwnOps.h"

using namespace mlir;

namespace phifuzz {

static bool goesWrong(Toolchain &toolchain, Operation *alone, PassStep step,
                      const BaselineOptions &options) {
  if (!hasAnchorFor(alone, step))
    step.anchors.clear();
  Ir lowered = toolchain.replay(alone, step).result;
  for (unsigned round = 0; lowered && round < 2; ++round) {
    auto baseline = llvm::expectedToOptional(
        Baseline::create({.pipeline = formatPipeline(step)}, alone, options));
    if (baseline &&
        (*baseline)->compare(lowered.get()).status == Comparison::Differs)
      return true;
    if (!answerOpenFolds(toolchain))
      break;
  }
  return false;
}

/// What `step` makes of `before` when it does not know the ops in `hidden`.
/// Null if it does not leave them as they are.
static Ir replayHiding(Toolchain &toolchain, Operation *before,
                       const PassStep &step, ArrayRef<Operation *> hidden) {
  constexpr StringLiteral disguise = "phifuzz.hidden", number = "number";
  IRMapping copies;
  Ir program = adopt(before->clone(copies));
  for (auto [index, original] : llvm::enumerate(hidden)) {
    Operation *op = copies.lookup(original);
    OpBuilder builder(op);
    op->replaceAllUsesWith(builder.create(OperationState(
        op->getLoc(), disguise, op->getOperands(), op->getResultTypes(),
        builder.getNamedAttr(number, builder.getIndexAttr(index)))));
    op->erase();
  }
  Ir result = toolchain.replay(program.get(), step).result;
  auto restore = [&](Operation *op) {
    if (op->getName().getStringRef() != disguise)
      return WalkResult::advance();
    Operation *original =
        hidden[op->getAttrOfType<IntegerAttr>(number).getInt()];
    if (original->getOperandTypes() != op->getOperandTypes() ||
        original->getResultTypes() != op->getResultTypes())
      return WalkResult::interrupt();
    Operation *copy = OpBuilder(op).clone(*original);
    copy->setOperands(op->getOperands());
    op->replaceAllUsesWith(copy);
    op->erase();
    return WalkResult::advance();
  };
  return result && !result->walk(restore).wasInterrupted() ? result : nullptr;
}

/// Keeps the ops of the first kind that makes the result wrong by itself. False
/// if there is none, or only one kind.
static bool narrowToKind(Toolchain &toolchain, Operation *before,
                         const PassStep &step,
                         function_ref<bool(Operation *)> isWrong,
                         SmallVector<Operation *> &suspects) {
  llvm::SetVector<OperationName> kinds;
  for (Operation *op : suspects)
    kinds.insert(op->getName());
  for (OperationName kind :
       kinds.size() > 1 ? kinds.getArrayRef() : ArrayRef<OperationName>()) {
    auto isOther = [&](Operation *op) { return op->getName() != kind; };
    auto hidden = llvm::filter_to_vector(suspects, [&](Operation *op) {
      return isOther(op) && op->getNumRegions() == 0 && op->getNumResults() > 0;
    });
    if (Ir result = replayHiding(toolchain, before, step, hidden);
        result && isWrong(result.get())) {
      llvm::erase_if(suspects, isOther);
      return true;
    }
  }
  return false;
}

Operation *findWrongOwnOp(Toolchain &toolchain, Operation *before,
                          const PassStep &step, const BaselineOptions &options,
                          function_ref<bool(Operation *)> isWrong) {
  // A reduction asks about the same few ops hundreds of times.
  static llvm::StringMap<bool> verdicts;
  if (!options.elaborate)
    return nullptr;
  SmallVector<Operation *> suspects = opsWithoutRule(before);
  bool isNarrowed = narrowToKind(toolchain, before, step, isWrong, suspects);
  if (isNarrowed && suspects.size() == 1)
    return suspects.front();
  for (bool isThorough : {false, true})
    for (Operation *op : suspects) {
      Ir alone = isolate(op, /*keepsConstants=*/true);
      Ir meaning = alone ? options.elaborate(alone.get()) : nullptr;
      if (!meaning)
        continue;
      auto [verdict, isNew] = verdicts.try_emplace(
          formatPasses(step) + (isThorough ? "+" : "-") +
          printGeneric(alone.get()) + printGeneric(meaning.get()));
      if (isNew)
        verdict->second = goesWrong(toolchain, alone.get(), step,
                                    {.narrowIndex = options.narrowIndex,
                                     .isThorough = isThorough,
                                     .elaborate = options.elaborate});
      if (verdict->second)
        return op;
    }
  return isNarrowed ? suspects.front() : nullptr;
}

} // namespace phifuzz
