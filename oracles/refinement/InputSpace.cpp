#include "oracles/refinement/InputSpace.h"

#include "oracles/machine/FloatFormat.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

#include <cmath>
#include <set>

namespace phifuzz::refinement {

using machine::Type;

uint64_t InputSpace::Slot::in(const InputSet &inputs) const {
  return inputs.arguments[argument].values[element].bits & type.mask();
}

void InputSpace::Slot::set(InputSet &inputs, uint64_t bits) const {
  Array &array = inputs.arguments[argument];
  array.values[element] =
      machine::Value::of(type.signExtend(bits) & array.type.mask());
}

InputSpace::InputSpace(const Signature &signature, const Given &given,
                       bool narrowIndex) {
  for (auto [i, port] : llvm::enumerate(signature.arguments)) {
    if (port.kind == Port::Absent || given.arguments.contains(i))
      continue;
    hasOpenShape |=
        !given.shapes.contains(i) && shapeWith(port, 1) != port.shape;
    if (!port.isOutput)
      open.emplace_back(i, rangeOf(port, narrowIndex));
  }
}

void InputSpace::forEachSlot(
    const InputSet &inputs,
    llvm::function_ref<void(const Slot &)> visit) const {
  for (auto [argument, type] : open)
    for (size_t i = 0; i < inputs.arguments[argument].values.size(); ++i)
      visit({argument, i, type});
}

std::optional<uint64_t> InputSpace::sizeWithin(uint64_t limit,
                                               const InputSet &inputs) const {
  uint64_t bits = 0;
  for (auto [argument, type] : open)
    bits += type.width * inputs.arguments[argument].values.size();
  if (hasOpenShape || bits >= 64 || uint64_t(1) << bits > limit)
    return std::nullopt;
  return uint64_t(1) << bits;
}

void InputSpace::enumerate(uint64_t number, InputSet &inputs) const {
  forEachSlot(inputs, [&](const Slot &slot) {
    slot.set(inputs, number);
    number >>= slot.type.width;
  });
}

using Numbers =
    llvm::SetVector<uint64_t, std::vector<uint64_t>, std::set<uint64_t>>;

/// In both of these, the most telling come first.
static void addFloatBoundaries(Type type, const Constants &constants,
                               Numbers &numbers) {
  machine::FloatFormat format(type);
  auto add = [&](double magnitude) {
    numbers.insert(fromDouble(magnitude, type));
    numbers.insert(fromDouble(-magnitude, type));
  };
  double epsilon = format.epsilon();
  for (double magnitude :
       {0.0, 1.0, format.largest(), double(INFINITY), double(NAN), 1 + epsilon,
        // Where rounding to an integer turns.
        0.5, 0.5 - epsilon / 4, 1.5, 2.5, 1 / epsilon + 1, 0.5 / epsilon + 0.5,
        format.smallestNormal(), format.ulp(0), 0.1, 2.0, 3.0,
        // Where integer types end.
        0x1p7, 0x1p8, 0x1p15, 0x1p31, 0x1p32, 0x1p63})
    add(magnitude);
  // Where narrower floats end, and just past a tie of theirs.
  for (Type narrower : {Type::floating(16), Type::floating(32)})
    if (machine::FloatFormat other(narrower); narrower.width < type.width) {
      add(other.largest() * (1 + other.epsilon()));
      add(1 + other.epsilon() / 2 + epsilon);
    }
  for (double constant : llvm::ArrayRef(constants.floats).take_front(8))
    for (int step : {0, -1, 1})
      numbers.insert((fromDouble(constant, type) + step) & type.mask());
}

static void addIntegerBoundaries(Type type, const Constants &constants,
                                 Numbers &numbers) {
  auto addAround = [&](uint64_t edge) {
    for (int step : {0, -1, 1})
      numbers.insert((edge + step) & type.mask());
  };
  addAround(0);
  addAround(type.signBit());
  addAround(3);
  addAround(-3);
  addAround(type.width);
  addAround(type.signBit() / 2);
  for (unsigned narrower : {8, 16, 32})
    if (uint64_t half = uint64_t(1) << (narrower - 1); narrower < type.width) {
      addAround(half);
      addAround(-half);
      addAround(2 * half);
    }
  for (int64_t constant : llvm::ArrayRef(constants.integers).take_front(8))
    addAround(constant);
}

Crossing::Crossing(const InputSpace &space, const Constants &constants,
                   unsigned length)
    : space(space), length(length) {
  constexpr size_t valuesInTriples = 12;
  for (auto [argument, type] : space.open) {
    Numbers numbers;
    (type.isFloat() ? addFloatBoundaries
                    : addIntegerBoundaries)(type, constants, numbers);
    std::vector<uint64_t> &own = boundaries.emplace_back(numbers.takeVector());
    if (length > 2)
      own.resize(std::min(own.size(), valuesInTriples));
    radix = std::max<uint64_t>(radix, own.size());
  }
  for (unsigned i = 0; i < length; ++i)
    count *= radix;
}

void Crossing::apply(uint64_t number, InputSet &inputs) const {
  // A prime above any radix, so that this permutes the numbers.
  number = number * 1'000'003 % count;
  llvm::SmallVector<uint64_t, 3> digits;
  for (; digits.size() < length; number /= radix)
    digits.push_back(number % radix);
  for (auto [place, argument, own] : llvm::enumerate(space.open, boundaries))
    for (size_t i = 0; i < inputs.arguments[argument.first].values.size(); ++i)
      InputSpace::Slot{argument.first, i, argument.second}.set(
          inputs, own[digits[(place + i) % length] % own.size()]);
}

} // namespace phifuzz::refinement
