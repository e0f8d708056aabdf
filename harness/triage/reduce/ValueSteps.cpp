#include "harness/triage/reduce/Steps.h"
#include "harness/triage/reduce/Surgery.h"
#include "passes/Passes.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

namespace phifuzz::reducer {

/// Whether a pass takes it on trust that iterations touch different elements.
/// Other addresses could break that, and would still give a wrong result.
static bool mustKeepAddresses(const Draft &draft) {
  return llvm::any_of(draft.pipeline, [](const PassStep &step) {
    return libertiesOf(step) & AssumesIndependence;
  });
}

/// Whether an op's name says what its region holds, as for `linalg.matmul`.
static bool isImplied(Operation *op) {
  return op->getName().getDialectNamespace() == "linalg" &&
         !llvm::is_contained({"generic", "map", "reduce"},
                             op->getName().stripDialect());
}

/// Whether the uses of `value` may be given another one.
static bool isReplaceable(const Draft &draft, Value value) {
  return !value.use_empty() &&
         !isImplied(value.getParentBlock()->getParentOp()) &&
         !(isa<IndexType, BaseMemRefType>(value.getType()) &&
           mustKeepAddresses(draft));
}

static bool isDeletable(const Draft &draft, Operation *op) {
  return !isTerminator(op) && llvm::all_of(op->getResults(), [&](Value result) {
    return result.use_empty() ||
           (!isConstant(op) && isReplaceable(draft, result));
  });
}

void deleteRoots(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops())
    if (op->use_empty() && !isTerminator(op) && !isScope(op))
      edits.emplace_back([&draft, op] { draft.discard(op); });
}

void deleteOps(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops())
    if (isDeletable(draft, op))
      edits.emplace_back([&draft, op] { draft.discard(op); });
}

void deleteBystanders(Draft &draft, Edits &edits) {
  StringRef rule = draft.settings.invalid;
  llvm::DenseSet<Operation *> involved;
  for (Operation *op : draft.ops()) {
    if (!rule.contains(op->getName().getStringRef()))
      continue;
    op->walk([&](Operation *inner) { involved.insert(inner); });
    for (Operation *outer = op; outer; outer = outer->getParentOp())
      involved.insert(outer);
  }
  if (involved.empty())
    return;
  draft.keepUnused = true;
  for (Operation *op : draft.ops())
    if (op->use_empty() && !isTerminator(op) && !involved.contains(op) &&
        !op->hasTrait<OpTrait::SymbolTable>() &&
        op->getName().getDialectNamespace() != "transform")
      edits.emplace_back([&draft, op] { draft.discard(op); });
}

/// The op that brings a scalar of type `from` to `to`, or nothing.
static StringRef castBetween(Type from, Type to) {
  if (!to.isSignlessInteger())
    return {};
  if (from.isIndex())
    return "arith.index_cast";
  if (!from.isSignlessIntOrFloat())
    return {};
  unsigned width = from.getIntOrFloatBitWidth();
  if (isa<FloatType>(from))
    return width == to.getIntOrFloatBitWidth() ? "arith.bitcast" : "";
  return width < to.getIntOrFloatBitWidth() ? "arith.extui" : "arith.trunci";
}

/// Moves a store up to just after `source`, and has it store that op's result.
static void storeResultOf(Operation *source, Operation *store) {
  store->moveAfter(source);
  SmallVector<Value> visible = valuesBefore(store);
  for (OpOperand &index : store->getOpOperands().drop_front(2))
    if (!llvm::is_contained(visible, index.get()))
      index.set(standInFor(store, index.get().getType()));
  Value value = source->getResult(0);
  Type type = store->getOperand(0).getType();
  if (value.getType() != type)
    value = createBefore(store, castBetween(value.getType(), type), value, type)
                ->getResult(0);
  store->setOperand(0, value);
}

void storeIntermediate(Draft &draft, Edits &edits) {
  if (mustKeepAddresses(draft))
    return;
  const auto *last = llvm::find_if(draft.ops(), [](Operation *op) {
    if (!isNamed(op, "memref.store") || op->getNumOperands() < 2)
      return false;
    auto buffer = dyn_cast<BlockArgument>(op->getOperand(1));
    return buffer && buffer.getOwner()->getParentOp() == scopeOf(op) &&
           llvm::all_of(op->getOperands().drop_front(2),
                        [](Value index) { return index.getType().isIndex(); });
  });
  if (last == draft.ops().end())
    return;
  Operation *store = *last;
  Type stored = store->getOperand(0).getType();
  // The earliest first: the first that shows the bug leaves the least behind.
  for (Operation *op : llvm::reverse(ArrayRef(last, draft.ops().end()))) {
    if (op->getNumResults() == 0 || op->getNumOperands() == 0 ||
        isTerminator(op) || scopeOf(op) != scopeOf(store))
      continue;
    Type type = op->getResult(0).getType();
    if (type == stored || !castBetween(type, stored).empty())
      edits.emplace_back([=] { storeResultOf(op, store); });
  }
}

/// Calls `visit` with each result that may be replaced.
static void forEachResult(Draft &draft,
                          function_ref<void(Operation *, Value)> visit) {
  for (Operation *op : draft.ops())
    for (Value result : op->getResults())
      if (!isTerminator(op) && isReplaceable(draft, result))
        visit(op, result);
}

/// Replaces a result, and deletes its op if that was the last one in use.
static void replaceResult(Draft &draft, Value result, Value other) {
  if (!other)
    return;
  result.replaceAllUsesWith(other);
  if (Operation *op = result.getDefiningOp(); op->use_empty())
    draft.discard(op);
}

void forwardFirstOperands(Draft &draft, Edits &edits) {
  forEachResult(draft, [&](Operation *op, Value result) {
    if (op->getNumOperands() > 0 &&
        op->getOperand(0).getType() == result.getType())
      edits.emplace_back([&draft, op, result] {
        replaceResult(draft, result, op->getOperand(0));
      });
  });
}

/// The nearest values of `type` that `op` computes from, seen through ops that
/// yield another type.
static void collectSources(Operation *op, Type type, unsigned depth,
                           llvm::SetVector<Value> &sources) {
  for (Value operand : op->getOperands()) {
    Operation *source = operand.getDefiningOp();
    if (source && isConstant(source))
      continue;
    if (operand.getType() == type)
      sources.insert(operand);
    else if (source && depth > 0)
      collectSources(source, type, depth - 1, sources);
  }
}

void forwardOperands(Draft &draft, Edits &edits) {
  constexpr unsigned depth = 3;
  forEachResult(draft, [&](Operation *op, Value result) {
    llvm::SetVector<Value> sources;
    collectSources(op, result.getType(), depth, sources);
    for (Value source : sources)
      edits.emplace_back(
          [&draft, result, source] { replaceResult(draft, result, source); });
  });
}

void replaceByEarlierValue(Draft &draft, Edits &edits) {
  constexpr size_t limit = 4;
  forEachResult(draft, [&](Operation *op, Value result) {
    SmallVector<Value> others = valuesBefore(op);
    llvm::erase_if(others, [&](Value other) {
      return other.getType() != result.getType();
    });
    // The farthest depend on the least.
    for (Value other : ArrayRef(others).take_back(limit))
      edits.emplace_back(
          [&draft, result, other] { replaceResult(draft, result, other); });
  });
}

/// Data is best not zero, which is what a driver makes of an undefined value.
static std::array<int64_t, 3> simpleNumbers(Type type) {
  if (type.isIndex())
    return {0, 1, 2};
  return {1, -1, 0};
}

void replaceByConstant(Draft &draft, Edits &edits) {
  forEachResult(draft, [&](Operation *op, Value result) {
    if (isConstant(op) || !numberAs(result.getType(), 0))
      return;
    for (int64_t number : simpleNumbers(result.getType()))
      edits.emplace_back([&draft, op, result, number] {
        replaceResult(draft, result, constantFor(op, result.getType(), number));
      });
  });
}

void replaceByLoad(Draft &draft, Edits &edits) {
  forEachResult(draft, [&](Operation *op, Value result) {
    if (isConstant(op))
      return;
    for (Value buffer : valuesBefore(op)) {
      auto type = dyn_cast<MemRefType>(buffer.getType());
      if (!type || buffer.getDefiningOp() ||
          type.getElementType() != result.getType())
        continue;
      edits.emplace_back([&draft, op, result, buffer, type] {
        SmallVector<Value> operands(
            type.getRank(), standInFor(op, IndexType::get(op->getContext())));
        operands.insert(operands.begin(), buffer);
        replaceResult(
            draft, result,
            createBefore(op, "memref.load", operands, result.getType())
                ->getResult(0));
      });
    }
  });
}

void simplifyConstants(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops()) {
    auto value = op->getAttrOfType<TypedAttr>("value");
    if (!isConstant(op) || !value || op->getNumResults() != 1 ||
        !isReplaceable(draft, op->getResult(0)))
      continue;
    for (int64_t number : {0, 1, 2})
      if (TypedAttr simpler = numberAs(value.getType(), number);
          simpler && (number != 0 || value.getType().isIndex()))
        edits.emplace_back([=] { op->setAttr("value", simpler); });
  }
}

/// The properties that may describe a group of operands, by their stem:
/// `numGangsDeviceType` and `numGangsSegments` go together.
static llvm::MapVector<StringRef, SmallVector<StringAttr>>
operandDescriptions(Operation *op) {
  llvm::MapVector<StringRef, SmallVector<StringAttr>> groups;
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    StringRef name = attribute.getName();
    if (name != segmentSizes &&
        isa<ArrayAttr, DenseI32ArrayAttr>(attribute.getValue()))
      groups[name.take_until(llvm::isUpper)].push_back(attribute.getName());
  }
  return groups;
}

/// Whether a list of numbers leaves some of them to operands.
bool hasDynamicEntries(Operation *op) {
  return llvm::any_of(op->getAttrDictionary(), [](NamedAttribute attribute) {
    auto list = dyn_cast<DenseI64ArrayAttr>(attribute.getValue());
    return list && llvm::any_of(list.asArrayRef(), ShapedType::isDynamic);
  });
}

void dropOperands(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops()) {
    // A rank, a map or a list fixes the number of these ops' operands, and not
    // all of their verifiers check that.
    if (isTerminator(op) || hasDynamicEntries(op) ||
        llvm::is_contained({"affine", "memref", "scf"},
                           op->getName().getDialectNamespace()))
      continue;
    auto segments = op->getAttrOfType<DenseI32ArrayAttr>(segmentSizes);
    if (segments || op->hasTrait<OpTrait::VariadicOperands>() ||
        !op->isRegistered())
      for (unsigned i = op->getNumOperands(); i-- > 0;)
        edits.emplace_back([=] { eraseOperand(op, i); });
    if (!segments)
      continue;
    int64_t end = 0;
    for (int32_t size : segments.asArrayRef()) {
      end += size;
      if (size <= 0 || end > op->getNumOperands() || end < size)
        continue;
      for (auto &group : operandDescriptions(op))
        edits.emplace_back([=, names = group.second] {
          for (int64_t i = end; i-- > end - size;)
            eraseOperand(op, i);
          resetProperties(op, names);
        });
    }
  }
}

void dropAttributes(Draft &draft, Edits &edits) {
  // An op is nothing without the first of these. The others say how a kernel
  // is run, or give a pass the right to assume something.
  static constexpr StringLiteral kept[] = {segmentSizes,
                                           "sym_name",
                                           "function_type",
                                           "value",
                                           "predicate",
                                           "callee",
                                           "restrict",
                                           "writable",
                                           "spirv.target_env",
                                           "mapping",
                                           "gpu.kernel",
                                           "vce_triple",
                                           "spirv.entry_point_abi",
                                           "workgroup_attributions"};
  for (Operation *op : draft.ops()) {
    for (NamedAttribute attribute : op->getRawDictionaryAttrs())
      if (!llvm::is_contained(kept, attribute.getName().strref()))
        edits.emplace_back(
            [=] { op->removeDiscardableAttr(attribute.getName()); });
    if (auto properties =
            dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute());
        properties && !isImplied(op))
      for (NamedAttribute property : properties)
        if (!llvm::is_contained(kept, property.getName().strref()))
          edits.emplace_back([=] { resetProperties(op, property.getName()); });
  }
}

} // namespace phifuzz::reducer
