#include "harness/mutate/Attributes.h"

#include "generators/common/Literals.h"
#include "harness/mutate/Guard.h"

#include "mlir/IR/IntegerSet.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace phifuzz::mutate {
namespace {

/// A larger constant is made a splat rather than spelled out again.
constexpr int64_t maxSpelledElements = 256;

bool isPlainNumber(Type type) {
  return type.isIndex() ||
         (type.isInteger() && type.getIntOrFloatBitWidth() > 0) ||
         isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
}

APInt varyInteger(const APInt &old, bool isIndex, Choices &choices) {
  unsigned width = old.getBitWidth();
  if (width == 1)
    return ~old;
  if (choices.percent(25))
    return choices.percent(50) ? old + 1 : old - 1;
  gen::Type type = isIndex
                       ? gen::indexType
                       : gen::Type{gen::Type::Integer, std::min(width, 64U)};
  return APInt(64, gen::randomInteger(choices, type), /*isSigned=*/true)
      .sextOrTrunc(width);
}

Attribute varyFloat(FloatAttr old, Choices &choices) {
  Type type = old.getType();
  auto [drawn, semantics] =
      type.isF64()   ? std::pair(gen::f64, &APFloat::IEEEdouble())
      : type.isF16() ? std::pair(gen::f16, &APFloat::IEEEhalf())
                     : std::pair(gen::f32, &APFloat::IEEEsingle());
  std::string literal = gen::randomLiteral(choices, drawn);
  APFloat number(*semantics,
                 APInt(drawn.width, StringRef(literal).drop_front(2), 16));
  bool losesInfo = false;
  number.convert(old.getValue().getSemantics(), APFloat::rmTowardZero,
                 &losesInfo);
  return FloatAttr::get(type, number);
}

Attribute varyElements(DenseElementsAttr old, Choices &choices) {
  auto values = old.getValues<Attribute>();
  if (old.size() > maxSpelledElements || choices.percent(30))
    return DenseElementsAttr::get(old.getType(),
                                  vary(*values.begin(), choices));
  SmallVector<Attribute> elements(values.begin(), values.end());
  Attribute &element = elements[choices.below(elements.size())];
  element = vary(element, choices);
  return DenseElementsAttr::get(old.getType(), elements);
}

/// Positions, permutations and sizes, where few numbers are valid.
template <typename Array>
Attribute varyArray(Array old, Choices &choices) {
  auto numbers = llvm::to_vector(old.asArrayRef());
  auto &number = numbers[choices.below(numbers.size())];
  if (numbers.size() > 1 && choices.percent(30))
    std::swap(number, numbers[choices.below(numbers.size())]);
  else
    number = choices.between(-1, 8);
  return Array::get(old.getContext(), numbers);
}

Attribute varyList(ArrayAttr old, Choices &choices) {
  SmallVector<Attribute> elements(old.getValue());
  Attribute &element = elements[choices.below(elements.size())];
  element = vary(element, choices);
  return ArrayAttr::get(old.getContext(), elements);
}

SmallVector<AffineExpr> varyExpressions(ArrayRef<AffineExpr> old,
                                        Choices &choices) {
  SmallVector<AffineExpr> expressions(old);
  AffineExpr &changed = expressions[choices.below(expressions.size())];
  int64_t factor = choices.between(2, 4);
  changed = choices.pick({changed + 1, changed - 1, changed + factor,
                          changed - factor, changed * factor, -changed,
                          changed % factor, changed.floorDiv(factor),
                          changed.ceilDiv(factor)});
  return expressions;
}

} // namespace

SmallVector<NamedAttribute> openAttributesOf(Operation *op) {
  SmallVector<NamedAttribute> attributes(op->getAttrDictionary().getValue());
  if (!op->isRegistered())
    if (auto properties =
            dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute()))
      llvm::append_range(attributes, properties);
  llvm::erase_if(attributes, [](NamedAttribute attribute) {
    return Guard::isFixedAttribute(attribute.getName());
  });
  return attributes;
}

bool holdsNumbers(Attribute attribute) {
  return TypeSwitch<Attribute, bool>(attribute)
      .Case<IntegerAttr, FloatAttr>(
          [](auto number) { return isPlainNumber(number.getType()); })
      .Case([](DenseElementsAttr dense) {
        return !dense.empty() && isPlainNumber(dense.getElementType());
      })
      .Case<DenseI32ArrayAttr, DenseI64ArrayAttr>(
          [](auto array) { return !array.empty(); })
      .Case([](ArrayAttr list) {
        return !list.empty() && llvm::all_of(list, holdsNumbers);
      })
      .Case(
          [](AffineMapAttr map) { return map.getValue().getNumResults() > 0; })
      .Case([](IntegerSetAttr set) {
        return set.getValue().getNumConstraints() > 0;
      })
      .Default(false);
}

Attribute vary(Attribute attribute, Choices &choices) {
  if (!holdsNumbers(attribute))
    return nullptr;
  return TypeSwitch<Attribute, Attribute>(attribute)
      .Case([&](IntegerAttr old) {
        return IntegerAttr::get(
            old.getType(),
            varyInteger(old.getValue(), old.getType().isIndex(), choices));
      })
      .Case([&](FloatAttr old) { return varyFloat(old, choices); })
      .Case([&](DenseElementsAttr old) { return varyElements(old, choices); })
      .Case<DenseI32ArrayAttr, DenseI64ArrayAttr>(
          [&](auto old) { return varyArray(old, choices); })
      .Case([&](ArrayAttr old) { return varyList(old, choices); })
      .Case([&](AffineMapAttr old) {
        AffineMap map = old.getValue();
        return AffineMapAttr::get(AffineMap::get(
            map.getNumDims(), map.getNumSymbols(),
            varyExpressions(map.getResults(), choices), old.getContext()));
      })
      .Case([&](IntegerSetAttr old) {
        IntegerSet set = old.getValue();
        return IntegerSetAttr::get(IntegerSet::get(
            set.getNumDims(), set.getNumSymbols(),
            varyExpressions(set.getConstraints(), choices), set.getEqFlags()));
      });
}

} // namespace phifuzz::mutate
