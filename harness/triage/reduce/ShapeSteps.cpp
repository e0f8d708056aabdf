// The steps that change types throughout a program, and those for scripts.

#include "harness/triage/reduce/Steps.h"
#include "harness/triage/reduce/Surgery.h"
#include "passes/Passes.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <set>

using namespace mlir;

namespace phifuzz::reducer {

static void forEachType(const Draft &draft, function_ref<void(Type)> visit) {
  for (Operation *op : draft.ops()) {
    llvm::for_each(op->getResultTypes(), visit);
    for (Region &region : op->getRegions())
      llvm::for_each(region.getArgumentTypes(), visit);
  }
}

/// A number as one of another type, or null.
static Attribute retyped(Attribute number, Type type) {
  if (cast<TypedAttr>(number).getType() == type)
    return number;
  auto real = dyn_cast<FloatAttr>(number);
  if (auto integer = dyn_cast<IntegerAttr>(number))
    return type.isIntOrIndex()
               ? IntegerAttr::get(
                     type,
                     integer.getValue().sextOrTrunc(
                         type.isIndex() ? 64 : type.getIntOrFloatBitWidth()))
               : numberAs(type, integer.getValue().trySExtValue().value_or(1));
  return real && isa<FloatType>(type)
             ? FloatAttr::get(type, real.getValueAsDouble())
             : numberAs(type, 1);
}

/// Replaces types everywhere. A constant keeps its first elements.
static void
replaceTypes(Operation *module,
             const std::function<std::optional<Type>(Type)> &change) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(change);
  replacer.addReplacement([&](DenseElementsAttr dense)
                              -> std::pair<Attribute, WalkResult> {
    auto type = cast<ShapedType>(replacer.replace(dense.getType()));
    if (type == dense.getType() || dense.empty() ||
        !type.getElementType().isIntOrIndexOrFloat())
      return {dense, WalkResult::skip()};
    SmallVector<Attribute> elements;
    for (int64_t i = 0; i < (dense.isSplat() ? 1 : type.getNumElements()); ++i)
      elements.push_back(retyped(dense.getValues<Attribute>()[i % dense.size()],
                                 type.getElementType()));
    return {DenseElementsAttr::get(type, elements), WalkResult::skip()};
  });
  // Other numbers are an op's parameters, whose types are fixed.
  replacer.addReplacement([](IntegerAttr number) {
    return std::pair<Attribute, WalkResult>(number, WalkResult::skip());
  });
  replacer.addReplacement([](FloatAttr number) {
    return std::pair<Attribute, WalkResult>(number, WalkResult::skip());
  });
  replacer.addReplacement([](DenseArrayAttr list) {
    return std::pair<Attribute, WalkResult>(list, WalkResult::skip());
  });
  for (Operation *op : opsBackwards(module)) {
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (isConstant(op) || isa<TypeAttr>(attribute.getValue()))
        op->setAttr(attribute.getName(),
                    replacer.replace(attribute.getValue()));
    replacer.replaceElementsIn(op, /*replaceAttrs=*/false,
                               /*replaceLocs=*/false, /*replaceTypes=*/true);
    Attribute number = isConstant(op) ? op->getAttr("value") : nullptr;
    if (isa_and_present<IntegerAttr, FloatAttr>(number) &&
        op->getResult(0).getType().isIntOrIndexOrFloat())
      op->setAttr("value", retyped(number, op->getResult(0).getType()));
  }
}

void changeExtent(Operation *module, int64_t from, int64_t to) {
  replaceTypes(module, [=](Type type) -> std::optional<Type> {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || !shaped.hasRank())
      return std::nullopt;
    SmallVector<int64_t> shape(shaped.getShape());
    llvm::replace(shape, from, to);
    return shaped.clone(shape);
  });
  for (Operation *op : opsBackwards(module))
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      auto list = dyn_cast<DenseI64ArrayAttr>(attribute.getValue());
      StringRef name = attribute.getName();
      if (!list || !(name.ends_with("sizes") || name.ends_with("shape")))
        continue;
      SmallVector<int64_t> sizes(list.asArrayRef());
      llvm::replace(sizes, from, to);
      op->setAttr(name, DenseI64ArrayAttr::get(op->getContext(), sizes));
    }
}

static void shrinkExtent(Draft &draft, int64_t from, int64_t to) {
  changeExtent(draft.module.get(), from, to);
  Inputs &inputs = draft.settings.inputs;
  for (auto &[position, shape] : inputs.shapes)
    llvm::replace(shape.values, std::to_string(from), std::to_string(to));
  // A list that no longer fits its argument would be an error.
  std::erase_if(inputs.args, [](const auto &directive) {
    return directive.second.values.size() > 1;
  });
}

void shrinkExtents(Draft &draft, Edits &edits) {
  std::set<int64_t, std::greater<>> extents;
  forEachType(draft, [&](Type type) {
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      extents.insert(shaped.getShape().begin(), shaped.getShape().end());
  });
  for (const auto &[position, shape] : draft.settings.inputs.shapes)
    for (StringRef text : shape.values)
      if (int64_t extent = 0; !text.getAsInteger(10, extent))
        extents.insert(extent);
  for (int64_t extent : extents)
    for (int64_t smaller : std::set<int64_t>{1, 2, extent / 2, extent - 1})
      if (smaller > 0 && smaller < extent)
        edits.emplace_back(
            [=, &draft] { shrinkExtent(draft, extent, smaller); });
}

bool isPlainElement(Type type) {
  return type.isInteger(32) || type.isF32() || type.isInteger(1) ||
         !type.isIntOrFloat();
}

void simplifyElements(Draft &draft, Edits &edits) {
  llvm::SetVector<Type> elements;
  forEachType(draft, [&](Type type) {
    if (auto shaped = dyn_cast<ShapedType>(type);
        shaped && !isPlainElement(shaped.getElementType()))
      elements.insert(shaped.getElementType());
  });
  // On a SPIR-V target, another width is another story.
  if (llvm::any_of(draft.pipeline, [](const PassStep &step) {
        return libertiesOf(step) & WidensHalvesForTarget;
      }))
    return;
  for (Type element : elements)
    edits.emplace_back([=, &draft] {
      MLIRContext *context = element.getContext();
      Type plain = element.isInteger() ? Type(IntegerType::get(context, 32))
                                       : Float32Type::get(context);
      replaceTypes(draft.module.get(), [=](Type type) {
        return type == element ? std::optional(plain) : std::nullopt;
      });
    });
}

void replaceByArgument(Draft &draft, Edits &edits) {
  bool hasCalls = llvm::any_of(
      draft.ops(), [](Operation *op) { return op->hasAttr("callee"); });
  for (Operation *op : draft.ops()) {
    auto function = dyn_cast_or_null<FunctionOpInterface>(scopeOf(op));
    if (hasCalls || !function || !isNamed(function, "func.func") ||
        op->getNumOperands() == 0)
      continue;
    for (Value result : op->getResults())
      if (isa<VectorType, RankedTensorType>(result.getType()) &&
          !result.use_empty())
        edits.emplace_back([=]() mutable {
          unsigned position = function.getNumArguments();
          if (succeeded(function.insertArgument(position, result.getType(), {},
                                                op->getLoc())))
            result.replaceAllUsesWith(function.getArgument(position));
        });
  }
}

void unwrapSequences(Draft &draft, Edits &edits) {
  for (Operation *op : draft.ops())
    if ((isNamed(op, "transform.sequence") ||
         isNamed(op, "transform.foreach")) &&
        op->getNumOperands() == 1 && op->getNumResults() == 0)
      edits.emplace_back([&draft, op] {
        Block &body = op->getRegion(0).front();
        body.getArgument(0).replaceAllUsesWith(op->getOperand(0));
        op->getBlock()->getOperations().splice(op->getIterator(),
                                               body.getOperations(),
                                               body.begin(), --body.end());
        draft.discard(op);
      });
}

} // namespace phifuzz::reducer
