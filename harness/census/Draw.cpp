#include "harness/census/Draw.h"

#include "generators/Writer.h"
#include "generators/shaped/Shaped.h"
#include "harness/census/Forms.h"
#include "harness/compile/Ir.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;

namespace phifuzz::census {
namespace {

constexpr unsigned trialsPerOp = 120, drawsPerType = 40;
constexpr StringRef storages[] = {"UnitAttr", "BoolAttr", "IntegerAttr",
                                  "DenseI64ArrayAttr", "DenseI32ArrayAttr"};

bool canDraw(const definitions::Attribute &attribute) {
  return !attribute.cases.empty() ||
         llvm::is_contained(storages, attribute.storage);
}

class Drawer {
public:
  Drawer(uint64_t seed, MLIRContext &context)
      : choices(seed), builder(&context), location(builder.getUnknownLoc()),
        module(adopt(ModuleOp::create(location))) {
    builder.setInsertionPointToEnd(&module->getRegion(0).front());
    function = func::FuncOp::create(builder, location, "main",
                                    builder.getFunctionType({}, {}));
    builder.setInsertionPointToEnd(function.addEntryBlock());
    constantPercent = choices.pick({0, 30, 30, 100});
  }

  void add(const definitions::Op &op);
  std::string finish();

private:
  Type drawElement();
  Type drawType();
  Type vary(Type type);
  Type drawAdmitted(const definitions::Value &value, Type like);
  Attribute drawAttribute(const definitions::Attribute &attribute,
                          int64_t rank);
  Operation *attempt(const definitions::Op &op, Block &standIns);
  Value obtain(Type type, bool isSubscript, StringRef dialect);

  Choices choices;
  OpBuilder builder;
  Location location;
  Ir module;
  func::FuncOp function;
  unsigned constantPercent;
  SmallVector<Value> values;
};

Type Drawer::drawElement() {
  static constexpr StringRef usual[] = {
      "i1",  "i8",    "i16",          "i32",          "i32", "i32",
      "i64", "index", "f16",          "f32",          "f32", "f32",
      "f64", "bf16",  "complex<f32>", "complex<f64>", "i4"};
  static constexpr StringRef small[] = {
      "f8E5M2",     "f8E4M3FN",      "f8E4M3",   "f8E3M4",   "f8E5M2FNUZ",
      "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f6E2M3FN", "f6E3M2FN", "f8E8M0FNU",
      "f8E8M0FNU",  "f4E2M1FN",      "f4E2M1FN", "i2"};
  return parseType(choices.percent(88) ? choices.pick(usual)
                                       : choices.pick(small),
                   builder.getContext());
}

Type shapedLike(TypeID kind, ArrayRef<int64_t> shape, Type element) {
  if (kind == TypeID::get<RankedTensorType>())
    return RankedTensorType::get(shape, element);
  if (kind == TypeID::get<MemRefType>())
    return MemRefType::get(shape, element);
  bool isVector = kind == TypeID::get<VectorType>() &&
                  !isa<ComplexType>(element) &&
                  ShapedType::isStaticShape(shape);
  return isVector ? VectorType::get(shape, element) : element;
}

Type Drawer::drawType() {
  TypeID kind = choices.pick({TypeID(), TypeID(), TypeID::get<VectorType>(),
                              TypeID::get<RankedTensorType>(),
                              TypeID::get<MemRefType>()});
  SmallVector<int64_t> shape(choices.pick({0, 1, 1, 2, 2, 3}));
  for (int64_t &extent : shape)
    extent = kind != TypeID::get<VectorType>() && choices.percent(15)
                 ? ShapedType::kDynamic
                 : choices.between(1, 4);
  return shapedLike(kind, shape, drawElement());
}

/// A type that has something to do with `type`, as those of one op have.
Type Drawer::vary(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  SmallVector<int64_t> shape(shaped ? shaped.getShape() : ArrayRef<int64_t>());
  Type element = getElementTypeOrSelf(type);
  TypeID kind = type.getTypeID();
  switch (size_t dim = shape.empty() ? 0 : choices.below(shape.size());
          choices.below(16)) {
  case 0:
  case 1:
  case 2:
    return shapedLike(kind, shape, drawElement());
  case 3:
    return shapedLike(kind, shape, builder.getI1Type());
  case 4:
    return isa<ComplexType>(type) ? cast<ComplexType>(type).getElementType()
           : type.isFloat()       ? ComplexType::get(type)
                                  : element;
  case 5:
    return builder.getIndexType();
  case 6:
    if (!shape.empty())
      shape.erase(shape.begin() + dim);
    return shapedLike(shape.empty() && choices.percent(50) ? TypeID() : kind,
                      shape, element);
  case 7:
    if (!shape.empty())
      shape[dim] = choices.pick(
          {int64_t{1}, int64_t{1}, int64_t{2}, ShapedType::kDynamic});
    return shapedLike(kind, shape, element);
  case 8:
    return shapedLike(TypeID::get<VectorType>(), ArrayRef(shape).take_back(),
                      choices.percent(50) ? element : builder.getI1Type());
  case 9:
    return drawType();
  default:
    return type;
  }
}

Type Drawer::drawAdmitted(const definitions::Value &value, Type like) {
  for (unsigned draw = 0; draw < drawsPerType; ++draw) {
    Type type = like                          ? vary(like)
                : !values.empty() && draw < 3 ? choices.pick(values).getType()
                                              : drawType();
    if (value.admits(type))
      return type;
  }
  return nullptr;
}

Attribute Drawer::drawAttribute(const definitions::Attribute &attribute,
                                int64_t rank) {
  if (!attribute.cases.empty())
    return attributeOf(choices.pick(attribute.cases), *builder.getContext());
  if (attribute.storage == "UnitAttr")
    return builder.getUnitAttr();
  if (attribute.storage == "BoolAttr")
    return builder.getBoolAttr(choices.percent(50));
  if (attribute.storage == "IntegerAttr") {
    Type type = choices.pick<Type>(
        {builder.getI32Type(), builder.getI64Type(), builder.getIndexType()});
    return builder.getIntegerAttr(
        type, choices.between(0, std::max<int64_t>(rank - 1, 1)));
  }
  gen::shaped::Shape list = choices.pick(
      {gen::shaped::permutation, gen::shaped::subset})(choices, rank);
  if (attribute.storage == "DenseI64ArrayAttr")
    return builder.getDenseI64ArrayAttr(list);
  return builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(list));
}

/// An op that verifies, whose operands are arguments of `standIns`; or null.
Operation *Drawer::attempt(const definitions::Op &op, Block &standIns) {
  OperationState state(location, op.name);
  SmallVector<int32_t> segments;
  Type like;
  int64_t rank = 0;
  for (const definitions::Value &value : op.values) {
    int64_t count =
        value.isVariadic
            ? choices.pick({rank, rank, rank, int64_t{0}, int64_t{1}})
        : value.isOptional ? choices.below(2)
                           : 1;
    if (!value.isResult)
      segments.push_back(count);
    for (; count; --count) {
      Type type = drawAdmitted(value, like);
      if (!type)
        return nullptr;
      if (auto shaped = dyn_cast<ShapedType>(type);
          shaped && (rank == 0 || !isa<VectorType>(type)))
        rank = shaped.getRank();
      if (!like || (isa<ShapedType>(type) && !isa<ShapedType>(like)) ||
          (like.isInteger(1) && !type.isIndex()))
        like = type;
      if (value.isResult)
        state.addTypes(type);
      else
        state.addOperands(standIns.addArgument(type, location));
    }
  }
  if (state.name.hasTrait<OpTrait::AttrSizedOperandSegments>())
    state.addAttribute("operandSegmentSizes",
                       builder.getDenseI32ArrayAttr(segments));
  for (const definitions::Attribute &attribute : op.attributes)
    if (canDraw(attribute) &&
        (!(attribute.isOptional || attribute.hasDefault) ||
         choices.percent(35)))
      state.addAttribute(attribute.name, drawAttribute(attribute, rank));
  Operation *made = builder.create(state);
  if (succeeded(made->getName().verifyInvariants(made)))
    return made;
  made->erase();
  return nullptr;
}

Value Drawer::obtain(Type type, bool isSubscript, StringRef dialect) {
  auto alike = llvm::filter_to_vector(
      values, [&](Value value) { return value.getType() == type; });
  if (!isSubscript && !alike.empty() && choices.percent(65))
    return choices.percent(60) ? alike.back() : choices.pick(alike);
  auto shaped = dyn_cast<ShapedType>(type);
  std::string element = debugString(getElementTypeOrSelf(type));
  bool isComplex = StringRef(element).starts_with("complex");
  if (isa<MemRefType>(type) ||
      (shaped && (!shaped.hasStaticShape() || isComplex)) ||
      !(isSubscript || choices.percent(constantPercent))) {
    (void)function.insertArgument(function.getNumArguments(), type, {},
                                  location);
    return values.emplace_back(function.getArguments().back());
  }
  auto next = [&] {
    return isSubscript ? "0" : gen::shaped::literal(choices, {element});
  };
  std::string text =
      shaped      ? gen::shaped::denseOf(choices, shaped.getShape(), next)
      : isComplex ? ""
                  : next();
  if (auto complex = dyn_cast<ComplexType>(type)) {
    element = debugString(complex.getElementType());
    // Folders look for the real numbers 0 and 1.
    bool isReal = choices.percent(40);
    text = cat('[', isReal ? choices.pick({"0.0", "1.0"}) : next(), " : ",
               element);
    text += cat(", ", isReal ? "0.0" : next(), " : ", element, ']');
  } else if (!type.isInteger(1)) {
    text += " : " + debugString(type);
  }
  bool isTosa = dialect == "tosa" && isa<TensorType>(type);
  StringRef name = isTosa      ? "tosa.const"
                   : isComplex ? "complex.constant"
                               : "arith.constant";
  return builder
      .create(location, builder.getStringAttr(name), {}, type,
              builder.getNamedAttr(isTosa ? "values" : "value",
                                   parseAttribute(text, builder.getContext())))
      ->getResult(0);
}

void Drawer::add(const definitions::Op &op) {
  Block standIns;
  Operation *made = nullptr;
  for (unsigned trial = 0; trial < trialsPerOp && !made; ++trial)
    made = attempt(op, standIns);
  if (!made)
    return;
  builder.setInsertionPoint(made);
  bool takesShaped = llvm::any_of(made->getOperandTypes(),
                                  llvm::IsaPred<TensorType, MemRefType>);
  for (OpOperand &operand : made->getOpOperands()) {
    Type type = operand.get().getType();
    operand.set(obtain(type, takesShaped && type.isIndex(),
                       made->getName().getDialectNamespace()));
  }
  builder.setInsertionPointAfter(made);
  llvm::append_range(values, made->getResults());
}

std::string Drawer::finish() {
  auto results = llvm::filter_to_vector(
      values, [](Value value) { return value.use_empty(); });
  func::ReturnOp::create(builder, location, results);
  function.setType(
      builder.getFunctionType(function.getArgumentTypes(), TypeRange(results)));
  if (failed(verify(module.get())))
    return "";
  // A printer that is wrong is left for the round trips to find.
  std::string text = printCustom(module.get());
  return parseUnverified(text, *builder.getContext())
             ? text
             : printGeneric(module.get());
}

} // namespace

bool canDraw(const definitions::Op &op) {
  return !op.hasRegions &&
         llvm::all_of(op.attributes,
                      [](const definitions::Attribute &attribute) {
                        return attribute.isOptional || attribute.hasDefault ||
                               canDraw(attribute);
                      });
}

std::string drawFunction(ArrayRef<const definitions::Op *> ops, uint64_t seed,
                         MLIRContext &context) {
  FirstError silence(context);
  Drawer drawer(seed, context);
  for (const definitions::Op *op : ops)
    drawer.add(*op);
  return drawer.finish();
}

} // namespace phifuzz::census
