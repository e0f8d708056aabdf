#include "harness/triage/reduce/Surgery.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace phifuzz::reducer {

static void appendBackwards(Operation *parent, std::vector<Operation *> &ops) {
  for (Region &region : llvm::reverse(parent->getRegions()))
    for (Block &block : llvm::reverse(region))
      for (Operation &op : llvm::reverse(block)) {
        ops.push_back(&op);
        appendBackwards(&op, ops);
      }
}

std::vector<Operation *> opsBackwards(Operation *root) {
  std::vector<Operation *> ops;
  appendBackwards(root, ops);
  return ops;
}

bool isTerminator(Operation *op) {
  if (op->isRegistered())
    return op->hasTrait<OpTrait::IsTerminator>();
  return !op->getNextNode() &&
         !op->getParentOp()->hasTrait<OpTrait::NoTerminator>();
}

bool isConstant(Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); }

bool isNamed(Operation *op, StringRef name) {
  return op->getName().getStringRef() == name;
}

bool isScope(Operation *op) {
  return op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
         (op->getNumRegions() > 0 && op->hasAttr("sym_name"));
}

Operation *scopeOf(Operation *op) {
  do
    op = op->getParentOp();
  while (op && !isScope(op));
  return op;
}

SmallVector<Block *> unreachableBlocks(Region &region) {
  SmallVector<Block *> unreachable;
  if (region.empty() || region.hasOneBlock())
    return unreachable;
  llvm::SetVector<Block *> reached;
  reached.insert(&region.front());
  for (size_t i = 0; i < reached.size(); ++i)
    reached.insert_range(reached[i]->getSuccessors());
  for (Block &block : region)
    if (!reached.contains(&block))
      unreachable.push_back(&block);
  return unreachable;
}

SmallVector<Value> valuesBefore(Operation *op) {
  SmallVector<Value> values;
  auto appendFrom = [&](Operation *last, Block *block) {
    for (Operation *earlier = last; earlier; earlier = earlier->getPrevNode())
      llvm::append_range(values, earlier->getResults());
    llvm::append_range(values, block->getArguments());
  };
  for (; op->getBlock(); op = op->getParentOp()) {
    appendFrom(op->getPrevNode(), op->getBlock());
    Block &entry = op->getParentRegion()->front();
    if (&entry != op->getBlock() && !entry.empty())
      appendFrom(entry.back().getPrevNode(), &entry);
    if (isScope(op->getParentOp()))
      break;
  }
  return values;
}

TypedAttr numberAs(Type type, int64_t number) {
  if (type.isIntOrIndex())
    return IntegerAttr::get(type, number);
  if (isa<FloatType>(type))
    return FloatAttr::get(type, static_cast<double>(number));
  if (!isa<VectorType, RankedTensorType>(type))
    return nullptr;
  auto shaped = cast<ShapedType>(type);
  Attribute element = numberAs(shaped.getElementType(), number);
  if (!element || !shaped.hasStaticShape())
    return nullptr;
  return DenseElementsAttr::get(shaped, element);
}

Operation *createBefore(Operation *position, StringRef name,
                        ValueRange operands, TypeRange types,
                        BlockRange successors) {
  position->getContext()->getOrLoadDialect(name.split('.').first);
  OperationState state(UnknownLoc::get(position->getContext()), name, operands,
                       types, {}, successors);
  return OpBuilder(position).create(state);
}

StringRef constantOpIn(Operation *scope) {
  return llvm::StringSwitch<StringRef>(scope->getName().getDialectNamespace())
      .Case("spirv", "spirv.Constant")
      .Case("llvm", "llvm.mlir.constant")
      .Default("arith.constant");
}

Value constantFor(Operation *user, Type type, int64_t number) {
  TypedAttr value = numberAs(type, number);
  Operation *scope = scopeOf(user);
  if (!value || !scope)
    return nullptr;
  for (Value earlier : valuesBefore(user))
    if (Operation *op = earlier.getDefiningOp();
        op && earlier.getType() == type && isConstant(op) &&
        op->getAttr("value") == value)
      return earlier;

  while (user->getParentOp() != scope)
    user = user->getParentOp();
  Operation *first = &user->getParentRegion()->front().front();
  Operation *constant = createBefore(first, constantOpIn(scope), {}, type);
  constant->setAttr("value", value);
  return constant->getResult(0);
}

Value standInFor(Operation *user, Type type) {
  // Zero is the index that is in bounds, and one is the number that divides.
  if (Value constant = constantFor(user, type, type.isIndex() ? 0 : 1))
    return constant;
  for (Value earlier : valuesBefore(user))
    if (earlier.getType() == type)
      return earlier;
  return nullptr;
}

bool replaceByStandIn(Value value, Operation *position) {
  if (value.use_empty())
    return true;
  Value standIn = standInFor(position, value.getType());
  if (!standIn || standIn == value)
    return false;
  value.replaceAllUsesWith(standIn);
  return true;
}

void eraseOperand(Operation *op, unsigned index) {
  op->eraseOperand(index);
  auto segments = op->getAttrOfType<DenseI32ArrayAttr>(segmentSizes);
  if (!segments)
    return;
  SmallVector<int32_t> sizes(segments.asArrayRef());
  int64_t rest = index;
  for (int32_t &size : sizes) {
    if (rest < size) {
      --size;
      break;
    }
    rest -= size;
  }
  op->setAttr(segmentSizes, DenseI32ArrayAttr::get(op->getContext(), sizes));
}

/// A detached copy of `op` with empty regions.
static Operation *copyShell(Operation *op, TypeRange types,
                            OpaqueProperties properties) {
  return Operation::create(op->getLoc(), op->getName(), types,
                           op->getOperands(), op->getRawDictionaryAttrs(),
                           properties, op->getSuccessors(),
                           op->getNumRegions());
}

static void replaceByShell(Operation *op, Operation *shell,
                           ValueRange keptResults) {
  OpBuilder(op).insert(shell);
  for (auto [from, to] : llvm::zip(op->getRegions(), shell->getRegions()))
    to.takeBody(from);
  for (auto [from, to] : llvm::zip(keptResults, shell->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
}

void eraseResult(Operation *op, unsigned index) {
  SmallVector<Value> kept(op->getResults());
  kept.erase(kept.begin() + index);
  replaceByShell(op, copyShell(op, TypeRange(kept), op->getPropertiesStorage()),
                 kept);
}

void resetProperties(Operation *op, ArrayRef<StringAttr> names) {
  auto all = dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute());
  if (!all)
    return;
  NamedAttrList kept(all);
  for (StringAttr name : names)
    kept.erase(name);
  Operation *shell = copyShell(op, op->getResultTypes(), nullptr);
  if (failed(shell->setPropertiesFromAttribute(
          kept.getDictionary(op->getContext()),
          [op] { return emitError(op->getLoc()); })))
    return shell->erase();
  replaceByShell(op, shell, op->getResults());
}

} // namespace phifuzz::reducer
