#include "harness/mutate/Editor.h"

#include "harness/mutate/Attributes.h"
#include "harness/triage/reduce/Surgery.h"

using namespace mlir;
using namespace phifuzz::reducer;

namespace phifuzz::mutate {
namespace {

/// Their ops mean something only inside the op that they were written in.
constexpr StringRef boundDialects[] = {"acc",  "async", "gpu",
                                       "nvvm", "omp",   "rocdl"};
/// Their functions hold ops of no other dialect.
constexpr StringRef closedDialects[] = {"llvm", "spirv"};

StringRef dialectOf(Operation *op) {
  return op->getName().getDialectNamespace();
}

/// The nearest op around `op` that is more than control flow.
Operation *habitatOf(Operation *op) {
  do
    op = op->getParentOp();
  while (dialectOf(op) == "scf" || dialectOf(op) == "affine" ||
         op->getName().getStringRef().starts_with("spirv.mlir."));
  return op;
}

/// Also true of an unknown op that looks like one.
bool looksConstant(Operation *op) {
  return op->getNumResults() == 1 && op->getNumOperands() == 0 &&
         op->getNumRegions() == 0 && (isConstant(op) || !op->isRegistered()) &&
         isa_and_present<TypedAttr>(op->getAttr("value"));
}

} // namespace

std::vector<Operation *> sitesIn(Operation *module) {
  std::vector<Operation *> sites;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == module || isScope(op) || op->hasAttr("sym_name"))
      return;
    // Tests often put code straight into a builtin module.
    Operation *parent = op->getParentOp();
    if (isa<ModuleOp>(parent) || !parent->hasTrait<OpTrait::SymbolTable>())
      sites.push_back(op);
  });
  return sites;
}

SmallVector<Value> inputsOf(Operation *op) {
  llvm::SmallSetVector<Value, 8> inputs;
  op->walk([&](Operation *user) {
    for (Value operand : user->getOperands())
      if (!op->isAncestor(operand.getParentBlock()->getParentOp()))
        inputs.insert(operand);
  });
  return SmallVector<Value>(inputs.getArrayRef());
}

bool belongsAt(Operation *op, Operation *position) {
  Operation *from = habitatOf(op);
  Operation *to = habitatOf(position);
  if (from->getName() == to->getName())
    return true;
  if (llvm::is_contained(closedDialects, dialectOf(from)) ||
      llvm::is_contained(closedDialects, dialectOf(to)))
    return false;
  return !op->walk([](Operation *inner) {
              return llvm::is_contained(boundDialects, dialectOf(inner))
                         ? WalkResult::interrupt()
                         : WalkResult::advance();
            }).wasInterrupted();
}

Editor::Editor(Operation *module, const Guard &guard,
               ArrayRef<Operation *> stock, Choices &choices)
    : choices(choices), sites(sitesIn(module)), guard(guard), stock(stock) {}

Operation *Editor::pickFrom(ArrayRef<Operation *> ops, Filter filter) {
  // Filters are costly and most ops pass, so ops are tried in a random order.
  SmallVector<Operation *> rest(ops);
  for (; !rest.empty(); rest.pop_back()) {
    std::swap(rest[choices.below(rest.size())], rest.back());
    if (filter(rest.back()) && !guard.isFrozen(rest.back()))
      return rest.back();
  }
  return nullptr;
}

Value Editor::pickValue(Operation *position, Type type, Value except) {
  SmallVector<Value> values = valuesBefore(position);
  llvm::erase_if(values, [&](Value value) {
    return value.getType() != type || value == except;
  });
  if (values.empty())
    return nullptr;
  // Patterns match chains of ops, so the nearest values are favoured.
  constexpr size_t near = 3;
  return values[choices.below(
      choices.percent(50) ? std::min(near, values.size()) : values.size())];
}

Value Editor::makeConstant(Operation *position, Type type,
                           std::optional<int64_t> number) {
  // A downstream pipeline may know only the constants of its own dialect.
  Operation *model = pickStock([&](Operation *op) {
    return looksConstant(op) && op->getResult(0).getType() == type &&
           belongsAt(op, position);
  });
  Attribute value = model ? model->getAttr("value") : numberAs(type, 0);
  if (value)
    value = number ? numberAs(type, *number) : vary(value, choices);
  if (!value)
    return nullptr;
  Operation *constant =
      model ? OpBuilder(position).clone(*model)
            : createBefore(position, constantOpIn(scopeOf(position)), {}, type);
  constant->setAttr("value", value);
  return constant->getResult(0);
}

Value Editor::findValue(Operation *position, Type type) {
  if (Value value = pickValue(position, type))
    return value;
  return makeConstant(position, type);
}

Value Editor::bring(Value value, Operation *position, IRMapping &mapping,
                    unsigned depth) {
  if (Value bound = mapping.lookupOrNull(value))
    return bound;
  Value bound = pickValue(position, value.getType());
  Operation *source = value.getDefiningOp();
  if (source && depth > 0 && (!bound || choices.percent(60)) &&
      !isTerminator(source) && belongsAt(source, position) &&
      !guard.isFrozen(source) && bring(source, position, mapping, depth - 1))
    return mapping.lookup(value);
  if (!bound)
    bound = makeConstant(position, value.getType());
  if (bound)
    mapping.map(value, bound);
  return bound;
}

Operation *Editor::bring(Operation *op, Operation *position, IRMapping &mapping,
                         unsigned depth) {
  for (Value input : inputsOf(op))
    if (!bring(input, position, mapping, depth))
      return nullptr;
  Operation *copy = OpBuilder(position).clone(*op, mapping);
  copy->walk([&](Operation *inner) { touch(inner); });
  return copy;
}

SmallVector<OpOperand *> Editor::usesFrom(Operation *first,
                                          TypeRange types) const {
  SmallVector<OpOperand *> uses;
  for (Operation *later = first; later; later = later->getNextNode())
    later->walk<WalkOrder::PreOrder>([&](Operation *user) {
      if (isScope(user))
        return WalkResult::skip();
      for (OpOperand &use : user->getOpOperands())
        if (llvm::is_contained(types, use.get().getType()) &&
            !guard.isFrozen(user))
          uses.push_back(&use);
      return WalkResult::advance();
    });
  return uses;
}

bool Editor::putToUse(Operation *op) {
  SmallVector<OpOperand *> uses =
      usesFrom(op->getNextNode(), op->getResultTypes());
  if (uses.empty())
    return op->getNumResults() == 0;
  OpOperand *use = choices.pick(uses);
  SmallVector<Value> results(op->getResults());
  llvm::erase_if(results, [&](Value result) {
    return result.getType() != use->get().getType();
  });
  use->set(choices.pick(results));
  return true;
}

void Editor::touch(Operation *op) {
  // These come with nearly every mutant, and blame never names them.
  if (!isConstant(op) && !isTerminator(op))
    touched.emplace(op->getName().getStringRef());
}

} // namespace phifuzz::mutate
