#include "oracles/invariants/Acc.h"

#include "oracles/invariants/AccActions.h"

#include "mlir/IR/Matchers.h"
#include "llvm/Support/FormatVariadic.h"

namespace phifuzz {

using namespace mlir;
using acc::Action;

static bool applies(Operation *source, ArrayRef<PassStep> passes) {
  // The OpenACC passes add and remove actions on purpose.
  return !passes.empty() && llvm::all_of(passes, [](const PassStep &step) {
    return step.name == "canonicalize" || step.name == "cse";
  }) && acc::holdsAccOps(source);
}

/// The regions that run by themselves: the module's, and those of its symbols.
static std::vector<Region *> rootsOf(Operation *module) {
  std::vector<Region *> roots;
  module->walk([&](Operation *op) {
    if (op == module || op->hasAttr("sym_name"))
      for (Region &region : op->getRegions())
        roots.push_back(&region);
  });
  return roots;
}

static std::string nameOf(const Action *action) {
  return action ? action->op->getName().getStringRef().str() : "nothing";
}

/// Compares two runs from one end, as far as the first gap in either.
template <typename Actions>
static std::optional<Violation> compare(const Actions &source,
                                        const Actions &result) {
  auto before = source.begin(), after = result.begin();
  for (;; ++before, ++after) {
    const Action *expected = before == source.end() ? nullptr : &*before;
    const Action *found = after == result.end() ? nullptr : &*after;
    if ((!expected && !found) || (expected && expected->isGap()) ||
        (found && found->isGap()))
      return std::nullopt;
    if (expected && found && expected->term.mayEqual(found->term))
      continue;
    // Of two different actions, the longer run more likely has the odd one.
    bool isAdded = !expected || (found && std::ranges::distance(result) >
                                              std::ranges::distance(source));
    return Violation{
        isAdded ? "canonicalization adds no OpenACC action"
                : "canonicalization keeps the sequence of OpenACC actions",
        nameOf(expected) == nameOf(found)
            ? llvm::formatv("{0} acts otherwise than in the source",
                            nameOf(found))
                  .str()
            : llvm::formatv("the result does {0} where the source does {1}",
                            nameOf(found), nameOf(expected))
                  .str(),
        isAdded ? found->op : expected->op};
  }
}

static std::optional<Violation> compareRuns(Region &source, Region &result) {
  for (unsigned input = 0; input < acc::inputCount; ++input) {
    auto before = acc::actionsOf(source, input);
    auto after = acc::actionsOf(result, input);
    if (!before || !after)
      continue;
    if (auto violation = compare(*before, *after))
      return violation;
    if (auto violation = compare(llvm::reverse(*before), llvm::reverse(*after)))
      return violation;
    if (!source.getNumArguments())
      break;
  }
  return std::nullopt;
}

/// Whether the step applies every canonicalization pattern to every op.
static bool isThorough(const PassStep &step) {
  return step.name == "canonicalize" && step.anchors.empty() &&
         llvm::all_of(step.options, [](StringRef option) {
           return option.starts_with("top-down") ||
                  option.starts_with("region-simplify");
         });
}

static std::optional<Violation> findConstantCondition(Operation *result) {
  static constexpr StringRef simplified[] = {"acc.enter_data", "acc.exit_data",
                                             "acc.update", "acc.host_data"};
  std::optional<Violation> violation;
  result->walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (violation || !llvm::is_contained(simplified, name))
      return;
    IntegerAttr constant;
    if (OpOperand *condition = acc::conditionOf(op);
        condition && matchPattern(condition->get(), m_Constant(&constant)))
      violation = {"canonicalization resolves a constant if clause",
                   llvm::formatv("{0} still has a constant {1} if clause", name,
                                 !constant.getValue().isZero()),
                   op};
  });
  return violation;
}

static std::optional<Violation> check(Operation *source, Operation *result,
                                      ArrayRef<PassStep> passes) {
  std::vector<Region *> before = rootsOf(source), after = rootsOf(result);
  // Where a symbol went with the dead code around it, they do not pair up.
  if (before.size() == after.size())
    for (auto [from, to] : llvm::zip_equal(before, after))
      if (acc::holdsAccOps(from->getParentOp()))
        if (auto violation = compareRuns(*from, *to))
          return violation;
  if (!passes.empty() && isThorough(passes.back()))
    return findConstantCondition(result);
  return std::nullopt;
}

Invariant accActionsInvariant() { return {"acc-actions", applies, check}; }

} // namespace phifuzz
