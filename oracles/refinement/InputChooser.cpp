#include "oracles/refinement/InputChooser.h"

#include "oracles/machine/FloatFormat.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

#include <cmath>

namespace phifuzz::refinement {

template <typename T>
static void makeSet(std::vector<T> &values) {
  llvm::sort(values);
  values.erase(llvm::unique(values), values.end());
}

static std::vector<mlir::Operation *> opsIn(mlir::Operation *program) {
  std::vector<mlir::Operation *> ops;
  program->walk([&](mlir::Operation *op) { ops.push_back(op); });
  return ops;
}

Constants::Constants(mlir::Operation *program) : Constants(opsIn(program)) {}

Constants::Constants(llvm::ArrayRef<mlir::Operation *> ops) {
  using namespace mlir;
  constexpr int64_t maxElements = 16;
  auto addInteger = [&](const APInt &value) {
    integers.push_back(value.sextOrTrunc(64).getSExtValue());
  };
  auto addFloat = [&](const APFloat &value) {
    if (value.isFinite())
      floats.push_back(FloatAttr::getValueAsDouble(value));
  };
  auto add = [&](Attribute attribute) {
    auto dense = dyn_cast_or_null<DenseElementsAttr>(attribute);
    if (auto integer = dyn_cast_or_null<IntegerAttr>(attribute))
      addInteger(integer.getValue());
    else if (auto real = dyn_cast_or_null<FloatAttr>(attribute))
      addFloat(real.getValue());
    else if (auto cases = dyn_cast_or_null<DenseI64ArrayAttr>(attribute))
      llvm::append_range(integers, cases.asArrayRef());
    else if (!dense || dense.size() > maxElements)
      return;
    else if (auto whole = dyn_cast<DenseIntElementsAttr>(dense))
      llvm::for_each(whole, addInteger);
    else if (auto reals = dyn_cast<DenseFPElementsAttr>(dense))
      llvm::for_each(reals, addFloat);
  };
  for (Operation *op : ops) {
    if (!op)
      continue;
    if (op->hasTrait<OpTrait::ConstantLike>())
      for (StringRef name : {"value", "values"})
        add(op->getAttr(name));
    else if (op->getNumSuccessors() > 1 || op->getNumRegions() > 1)
      for (StringRef name : {"case_values", "cases", "literals"})
        add(op->getAttr(name));
  }
  makeSet(integers);
  makeSet(floats);
}

namespace {

using machine::Type;

enum class Style {
  /// 1 to 3: safe as a divisor, a shift, a trip count and most subscripts.
  Tame,
  Tiny,
  Small,
  Boundary,
  Constant,
  Random,
  /// Each scalar in a style of its own.
  Mixed,
  /// The same, but half repeat an earlier one.
  Repeating,
  /// Extremes at even or odd places, and small numbers between them. Neighbours
  /// in one buffer differ, and so do like places in neighbouring arguments.
  EvenExtremes,
  OddExtremes,
  /// Neighbours hold values that are telling only together; see `inTuple`.
  Tuples,
};

constexpr Style styles[] = {
    Style::Tame,        Style::Tiny,      Style::Small,    Style::EvenExtremes,
    Style::OddExtremes, Style::Mixed,     Style::Boundary, Style::Constant,
    Style::Repeating,   Style::Mixed,     Style::Random,   Style::Small,
    Style::Mixed,       Style::Repeating, Style::Boundary, Style::Mixed};

/// In the second round, these places of `styles` go to `Style::Tuples`.
constexpr unsigned tuplePlaces[] = {1, 2, 5, 10, 11, 15};

/// All dynamic dimensions of one set are equal, as most programs need.
constexpr int64_t extents[] = {8, 4, 5, 16, 7, 3, 8, 1, 2, 9, 0, 6, 13};

/// Each tuple comes in both orders. Floats: the two zeros; two numbers that
/// only their own type tells apart; a sum that overflows only when regrouped.
/// Integers: the two ends of the range; the same low half; that sum again.
uint64_t inTuple(size_t tuple, size_t place, Type type) {
  size_t length = tuple < 4 ? 2 : 3;
  place %= length;
  if (tuple % 2)
    place = length - 1 - place;
  if (type.isFloat()) {
    machine::FloatFormat format(type);
    double largest = format.largest();
    const double reals[][3] = {
        {0.0, -0.0}, {1, 1 + format.epsilon()}, {-largest, largest, largest}};
    return fromDouble(reals[tuple / 2][place], type);
  }
  uint64_t largest = type.signBit() - 1;
  const uint64_t integers[][3] = {{largest, type.signBit()},
                                  {1, 1 + (uint64_t(1) << type.width / 2)},
                                  {type.mask(), largest, 1}};
  return integers[tuple / 2][place];
}

class Chooser {
public:
  Chooser(unsigned number, const Constants &constants)
      : number(number), constants(constants), state(number) {}

  /// Appends `count` scalars for argument `position`.
  void fill(Array &array, Type type, size_t count, size_t position);
  /// A value that a store is unlikely to leave, so that a lost one shows.
  uint64_t sentinel(Type type) const {
    if (type.isFloat())
      return fromDouble(-99, type);
    return (type.width < 8 ? uint64_t(number) : uint64_t(-99)) & type.mask();
  }

private:
  /// SplitMix64.
  uint64_t next() {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  uint64_t below(uint64_t bound) { return (next() >> 32) * bound >> 32; }
  template <typename Range>
  auto pick(const Range &range) {
    return range[below(std::size(range))];
  }

  uint64_t extreme(Type type);
  uint64_t integer(Style style, Type type);
  double boundaryFloat(Type type);
  uint64_t real(Style style, Type type);
  uint64_t scalar(Style style, Type type, bool atEvenPlace);

  unsigned number;
  const Constants &constants;
  uint64_t state;
  /// The previous argument, to repeat from.
  const Array *previous = nullptr;
};

uint64_t Chooser::extreme(Type type) {
  // The first round has nothing but the most negative number.
  if (number < std::size(styles))
    return type.signBit();
  uint64_t all[] = {type.signBit(), type.signBit() - 1, type.signBit() + 1,
                    type.mask()};
  return pick(all);
}

uint64_t Chooser::integer(Style style, Type type) {
  static constexpr int64_t steps[] = {0, 0, -1, 1};
  switch (style) {
  case Style::Tame:
    return 1 + below(3);
  case Style::Tiny:
    return below(4);
  case Style::Small:
    return static_cast<int64_t>(below(21)) - 8;
  case Style::Constant: {
    if (constants.integers.empty())
      return integer(Style::Small, type);
    uint64_t constant = pick(constants.integers);
    return constant + pick(steps);
  }
  case Style::Boundary: {
    // A program may truncate its input, so narrower types' edges count too.
    uint64_t edges[] = {0,
                        0,
                        type.signBit(),
                        type.signBit(),
                        uint64_t(1) << (below(2) ? 7 : 15),
                        uint64_t(1) << (below(2) ? 8 : 31),
                        uint64_t(1) << below(type.width),
                        -(uint64_t(1) << below(type.width))};
    uint64_t edge = pick(edges);
    return edge + pick(steps);
  }
  default: {
    unsigned shift = below(2) ? 0 : below(type.width);
    return type.signExtend(next()) >> shift;
  }
  }
}

double Chooser::boundaryFloat(Type type) {
  machine::FloatFormat format(type);
  double magnitudes[] = {0,
                         0,
                         1,
                         0.5,
                         2.5,
                         INFINITY,
                         NAN,
                         format.largest(),
                         format.smallestNormal(),
                         format.ulp(0),
                         1 + format.epsilon(),
                         0.5 - format.epsilon() / 4,
                         1 / format.epsilon() + 1,
                         std::ldexp(1.0, 8 << below(3)) / 2};
  double magnitude = pick(magnitudes);
  return below(2) ? magnitude : -magnitude;
}

uint64_t Chooser::real(Style style, Type type) {
  switch (style) {
  case Style::Tame:
  case Style::Tiny:
    return fromDouble(static_cast<double>(integer(style, type)), type);
  case Style::Boundary:
    return fromDouble(boundaryFloat(type), type);
  case Style::Constant:
    if (!constants.floats.empty())
      return fromDouble(pick(constants.floats), type);
    [[fallthrough]];
  case Style::Small:
    return fromDouble((static_cast<double>(below(65)) - 32) / 4, type);
  default: {
    if (below(4) == 0)
      return next();
    double fraction =
        static_cast<double>(static_cast<int64_t>(next())) * 0x1p-63;
    return fromDouble(std::ldexp(fraction, below(12)), type);
  }
  }
}

uint64_t Chooser::scalar(Style style, Type type, bool atEvenPlace) {
  static constexpr Style mix[] = {
      Style::Tame,     Style::Small,    Style::Small,    Style::Boundary,
      Style::Boundary, Style::Boundary, Style::Constant, Style::Random};
  static constexpr int64_t partners[] = {3, 3, 5, 7, -3, -7, 2, 1};
  if (style == Style::Mixed || style == Style::Repeating) {
    style = pick(mix);
  } else if (style >= Style::EvenExtremes) {
    bool isExtreme = atEvenPlace == (style == Style::EvenExtremes);
    if (!type.isFloat())
      return isExtreme ? extreme(type) : pick(partners);
    style = isExtreme ? Style::Boundary : Style::Small;
  }
  return type.isFloat() ? real(style, type) : integer(style, type);
}

void Chooser::fill(Array &array, Type type, size_t count, size_t position) {
  Style style = styles[number % std::size(styles)];
  // Later rounds need not be tame again.
  if (style == Style::Tame && number != 0)
    style = Style::Mixed;
  const unsigned *tuple = llvm::find(tuplePlaces, number - std::size(styles));
  if (tuple != std::end(tuplePlaces))
    style = Style::Tuples;
  array.values.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    uint64_t bits = style == Style::Tuples
                        ? inTuple(tuple - tuplePlaces, i + position, type)
                        : scalar(style, type, (i + position) % 2 == 0);
    if (style == Style::Repeating && below(2)) {
      if (previous && previous->type == array.type &&
          i < previous->values.size() && (i == 0 || below(2)))
        bits = previous->values[i].bits;
      else if (i != 0)
        bits = array.values[i - 1].bits;
    }
    array.values.push_back(
        machine::Value::of(type.signExtend(bits) & array.type.mask()));
  }
  previous = &array;
}

} // namespace

Type rangeOf(const Port &port, bool narrowIndex) {
  return narrowIndex && port.scalar.kind == Type::Index ? Type::integer(32)
                                                        : port.scalar;
}

InputSet chooseInputs(unsigned number, const Signature &signature,
                      const Given &given, const Constants &constants,
                      bool narrowIndex) {
  InputSet inputs = {std::vector<Array>(signature.arguments.size()), given.grid,
                     given.block, number % externalSeeds};
  Chooser chooser(number, constants);
  for (auto [i, port, array] :
       llvm::enumerate(signature.arguments, inputs.arguments)) {
    if (auto fixed = given.arguments.find(i); fixed != given.arguments.end()) {
      array = fixed->second;
      continue;
    }
    auto shape = given.shapes.find(i);
    array = {port.scalar,
             shape != given.shapes.end()
                 ? shape->second
                 : shapeWith(port, extents[number % std::size(extents)])};
    size_t count = std::min(sizeOf(port, array.shape), maxArgumentSize);
    if (port.isOutput)
      array.values.assign(count,
                          machine::Value::of(chooser.sentinel(port.scalar)));
    else
      chooser.fill(array, rangeOf(port, narrowIndex), count, i);
  }
  return inputs;
}

} // namespace phifuzz::refinement
