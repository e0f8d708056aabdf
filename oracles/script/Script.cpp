#include "oracles/script/Script.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace phifuzz {

static StringRef nameOf(Operation *op) { return op->getName().getStringRef(); }

static bool acts(Operation *op) {
  if (nameOf(op).starts_with("transform.apply_patterns") ||
      nameOf(op) == "transform.apply_conversion_patterns")
    return true;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  if (op->getNumRegions() > 0 || nameOf(op) == "transform.annotate")
    return false;
  if (!effects)
    return !op->isRegistered() && op->getNextNode();
  SmallVector<MemoryEffects::EffectInstance> all;
  effects.getEffects(all);
  return llvm::any_of(all, [](const MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect()) &&
           effect.getResource()->getName() == "transform.payload_ir";
  });
}

static void collect(Operation *sequence, llvm::SetVector<Operation *> &seen,
                    std::vector<Operation *> &ops) {
  if (!sequence || !seen.insert(sequence))
    return;
  sequence->walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool calls = false;
    if (op != sequence)
      op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
        Operation *callee = SymbolTable::lookupNearestSymbolFrom(op, symbol);
        calls |= callee != nullptr;
        collect(callee, seen, ops);
      });
    if (!calls && acts(op))
      ops.push_back(op);
  });
}

std::vector<Operation *> scriptOf(Operation *module, const PassStep &step) {
  std::vector<Operation *> ops;
  if (step.name != "transform-interpreter")
    return ops;
  StringRef entry = "__transform_main";
  for (StringRef option : step.options)
    if (option.consume_front("entry-point="))
      entry = option;
  llvm::SetVector<Operation *> seen;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (nameOf(op) == "transform.named_sequence" && name == entry &&
        seen.empty())
      collect(op, seen, ops);
    return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::advance()
                                                : WalkResult::skip();
  });
  return ops;
}

StringRef actorOf(Operation *module, const PassStep &step) {
  std::vector<Operation *> ops = scriptOf(module, step);
  bool isAlone =
      ops.size() == 1 || (ops.size() == 2 && ops[1]->getParentOp() == ops[0]);
  return isAlone ? nameOf(ops.back()) : StringRef(step.name);
}

unsigned libertiesOf(ArrayRef<PassStep> passes, Operation *module) {
  unsigned liberties = 0;
  for (const PassStep &step : passes) {
    liberties |= libertiesOf(step);
    for (Operation *op : scriptOf(module, step)) {
      auto pass = op->getAttrOfType<StringAttr>("pass_name");
      liberties |=
          libertiesOf({.name = (pass ? pass.getValue() : nameOf(op)).str()});
    }
  }
  return liberties;
}

} // namespace phifuzz
