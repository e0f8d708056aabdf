#include "harness/triage/reduce/Steps.h"
#include "harness/triage/reduce/Surgery.h"

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;

namespace phifuzz::reducer {

/// The value that stands as far from the end of `values` as `index` does from
/// the end of a list of `count`, if it is of `type`. Operands, region
/// arguments, yields and results of most ops line up that way.
static Value counterpart(ValueRange values, Type type, size_t index,
                         size_t count) {
  size_t fromEnd = count - index;
  if (fromEnd > values.size())
    return nullptr;
  Value value = values[values.size() - fromEnd];
  return value.getType() == type ? value : nullptr;
}

/// What an argument of one of `op`'s regions may be at the first entry.
static Value initialValue(Operation *op, BlockArgument argument) {
  Type type = argument.getType();
  size_t count = argument.getOwner()->getNumArguments();
  // An induction variable comes before the carried values, and starts at the
  // first operand.
  if (count - argument.getArgNumber() <= op->getNumResults())
    if (Value init = counterpart(op->getOperands(), type,
                                 argument.getArgNumber(), count))
      return init;
  if (argument.getArgNumber() == 0 && op->getNumOperands() > 0 &&
      op->getOperand(0).getType() == type)
    return op->getOperand(0);
  return standInFor(op, type);
}

/// Puts the ops of all the region's blocks in a row in place of `op`.
static void inlineRegion(Draft &draft, Operation *op, Region &region) {
  for (Block &block : region)
    for (BlockArgument argument : block.getArguments()) {
      if (argument.use_empty())
        continue;
      Value init = initialValue(op, argument);
      if (!init)
        return;
      argument.replaceAllUsesWith(init);
    }
  for (Block &block : region)
    for (Operation &inner : llvm::make_early_inc_range(block))
      if (!isTerminator(&inner))
        inner.moveBefore(op);
  if (!region.back().empty())
    for (OpResult result : op->getResults())
      if (Value yielded =
              counterpart(region.back().back().getOperands(), result.getType(),
                          result.getResultNumber(), op->getNumResults()))
        result.replaceAllUsesWith(yielded);
  draft.discard(op);
}

void inlineRegions(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops())
    for (Region &region : op->getRegions())
      // A set of patterns means nothing outside the op that applies it.
      if (!isScope(op) && !isTerminator(op) && !region.empty() &&
          !isNamed(op, "transform.apply_patterns"))
        edits.emplace_back(
            [&draft, op, &region] { inlineRegion(draft, op, region); });
}

void dropRegions(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops())
    for (Region &region : op->getRegions())
      if (!region.empty() && op->getNumResults() == 0 &&
          (region.getRegionNumber() > 0 || !op->isRegistered()))
        edits.emplace_back([&region] {
          region.dropAllReferences();
          region.getBlocks().clear();
        });
}

/// Drops a result with the yields, region arguments and operand that feed it.
static void dropCarriedValue(Operation *op, unsigned index) {
  Value result = op->getResult(index);
  size_t count = op->getNumResults();
  auto in = [&](ValueRange values) {
    return counterpart(values, result.getType(), index, count);
  };
  Value init = in(op->getOperands());
  bool isCarried = init && llvm::any_of(op->getRegions(), [&](Region &region) {
                     return static_cast<bool>(in(region.getArguments()));
                   });
  if (isCarried)
    result.replaceAllUsesWith(init);
  else if (!replaceByStandIn(result, op))
    return;

  for (Region &region : op->getRegions()) {
    for (Block &block : region)
      if (!block.empty() && block.hasNoSuccessors() &&
          in(block.back().getOperands()))
        eraseOperand(&block.back(),
                     block.back().getNumOperands() - (count - index));
    if (Value argument = in(region.getArguments()); argument && isCarried) {
      argument.replaceAllUsesWith(init);
      region.eraseArgument(cast<BlockArgument>(argument).getArgNumber());
    }
  }
  if (isCarried)
    eraseOperand(op, op->getNumOperands() - (count - index));
  eraseResult(op, index);
}

void dropCarriedValues(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops())
    if (op->getNumRegions() > 0 || !op->isRegistered())
      for (unsigned i = op->getNumResults(); i-- > 0;)
        edits.emplace_back([=] { dropCarriedValue(op, i); });
}

/// What a branch passes to a successor, if the op says so and passes it all.
static std::optional<SmallVector<Value>> passedValues(Operation *branch,
                                                      unsigned successor) {
  if (branch->getSuccessor(successor)->args_empty())
    return SmallVector<Value>();
  auto known = dyn_cast<BranchOpInterface>(branch);
  if (!known)
    return std::nullopt;
  SuccessorOperands operands = known.getSuccessorOperands(successor);
  if (operands.size() != branch->getSuccessor(successor)->getNumArguments() ||
      operands.getProducedOperandCount() > 0)
    return std::nullopt;
  return SmallVector<Value>(operands.getForwardedOperands());
}

/// Frees a terminator of its uses, so that another can take its place.
static bool releaseResults(Operation *branch) {
  return llvm::all_of(branch->getResults(), [&](Value result) {
    return replaceByStandIn(result, branch);
  });
}

static void jumpToSuccessor(Operation *branch, unsigned successor) {
  if (!releaseResults(branch))
    return;
  std::optional<SmallVector<Value>> values = passedValues(branch, successor);
  if (!values)
    return;
  StringRef name =
      llvm::StringSwitch<StringRef>(branch->getName().getDialectNamespace())
          .Case("spirv", "spirv.Branch")
          .Case("llvm", "llvm.br")
          .Default("cf.br");
  createBefore(branch, name, *values, {}, branch->getSuccessor(successor));
  branch->erase();
}

/// Replaces a branch by a copy of `exit`, the terminator that ends the region.
static void leaveRegion(Operation *branch, Operation *exit) {
  if (!releaseResults(branch))
    return;
  SmallVector<Value> visible = valuesBefore(branch);
  SmallVector<Value> values;
  for (Value value : exit->getOperands()) {
    const auto *nearest = llvm::find_if(visible, [&](Value other) {
      return other.getType() == value.getType();
    });
    values.push_back(nearest != visible.end()
                         ? *nearest
                         : standInFor(branch, value.getType()));
  }
  if (llvm::is_contained(values, nullptr))
    return;
  OpBuilder(branch).clone(*exit)->setOperands(values);
  branch->erase();
}

void simplifyBranches(Draft &draft, Edits &edits) {
  // The first branch first, as it cuts off the most.
  for (Operation *op : llvm::reverse(draft.ops())) {
    if (op->getNumSuccessors() == 0)
      continue;
    for (Block &block : llvm::reverse(*op->getParentRegion()))
      if (!block.empty() && block.hasNoSuccessors()) {
        edits.emplace_back([op, &block] { leaveRegion(op, &block.back()); });
        break;
      }
    if (op->getNumSuccessors() > 1)
      for (unsigned i = 0; i < op->getNumSuccessors(); ++i)
        edits.emplace_back([=] { jumpToSuccessor(op, i); });
  }
}

static void mergeIntoPredecessor(Block *block) {
  Operation *branch = &block->getSinglePredecessor()->back();
  std::optional<SmallVector<Value>> values = passedValues(branch, 0);
  if (!values || !branch->use_empty())
    return;
  for (auto [argument, value] : llvm::zip(block->getArguments(), *values))
    argument.replaceAllUsesWith(value);
  Block *predecessor = branch->getBlock();
  branch->erase();
  predecessor->getOperations().splice(predecessor->end(),
                                      block->getOperations());
  block->erase();
}

/// Sends the edges into a block that only jumps straight to where it jumps.
static void skipBlock(Block *block) {
  Operation *jump = &block->back();
  std::optional<SmallVector<Value>> onward = passedValues(jump, 0);
  if (!onward)
    return;
  for (BlockOperand &edge : llvm::make_early_inc_range(block->getUses())) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    std::optional<SmallVector<Value>> incoming =
        passedValues(edge.getOwner(), edge.getOperandNumber());
    if (!branch || !incoming)
      continue;
    SmallVector<Value> values = *onward;
    for (auto [argument, value] : llvm::zip(block->getArguments(), *incoming))
      llvm::replace(values, Value(argument), value);
    branch.getSuccessorOperands(edge.getOperandNumber())
        .getMutableForwardedOperands()
        .assign(values);
    edge.set(jump->getSuccessor(0));
  }
}

static bool isUsedOutside(Block *block) {
  return llvm::any_of(
             block->getArguments(),
             [&](Value value) { return value.isUsedOutsideOfBlock(block); }) ||
         llvm::any_of(*block, [&](Operation &op) {
           return llvm::any_of(op.getUsers(), [&](Operation *user) {
             return !block->findAncestorOpInBlock(*user);
           });
         });
}

void removeBlocks(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops()) {
    Block *block = op->getBlock();
    if (op->getNextNode() || block->isEntryBlock())
      continue;
    if (block->hasNoPredecessors() && !isUsedOutside(block))
      edits.emplace_back([=] { block->erase(); });
    Block *predecessor = block->getSinglePredecessor();
    if (predecessor && predecessor != block &&
        predecessor->getNumSuccessors() == 1)
      edits.emplace_back([=] { mergeIntoPredecessor(block); });
    if (!op->getPrevNode() && op->getNumSuccessors() == 1 &&
        op->getSuccessor(0) != block && !isUsedOutside(block))
      edits.emplace_back([=] { skipBlock(block); });
  }
}

/// `replacement` may be null, for any stand-in.
static void dropBlockArgument(Block *block, unsigned index, Value replacement) {
  Value argument = block->getArgument(index);
  if (replacement)
    argument.replaceAllUsesWith(replacement);
  else if (!replaceByStandIn(argument, &block->front()))
    return;
  for (BlockOperand &edge : block->getUses())
    cast<BranchOpInterface>(edge.getOwner())
        .getSuccessorOperands(edge.getOperandNumber())
        .erase(index);
  block->eraseArgument(index);
}

void dropBlockArguments(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops()) {
    Block *block = op->getBlock();
    if (op->getNextNode() || block->isEntryBlock() ||
        !llvm::all_of(block->getUses(), [](BlockOperand &edge) {
          return passedValues(edge.getOwner(), edge.getOperandNumber())
              .has_value();
        }))
      continue;
    for (BlockArgument argument : llvm::reverse(block->getArguments())) {
      unsigned index = argument.getArgNumber();
      llvm::SmallSetVector<Value, 4> replacements;
      if (!argument.use_empty())
        for (BlockOperand &edge : block->getUses())
          replacements.insert(
              (*passedValues(edge.getOwner(), edge.getOperandNumber()))[index]);
      replacements.remove(argument);
      for (Value replacement : replacements)
        edits.emplace_back(
            [=] { dropBlockArgument(block, index, replacement); });
      edits.emplace_back([=] { dropBlockArgument(block, index, nullptr); });
    }
  }
}

} // namespace phifuzz::reducer
