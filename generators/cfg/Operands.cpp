#include "generators/cfg/Operands.h"

#include "generators/common/Literals.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace phifuzz::gen::cfg {

/// A constant whose lanes `draw` spells.
static Value constantOf(Body &body, Type type,
                        llvm::function_ref<std::string()> draw) {
  std::vector<std::string> lanes(
      type.isVector() && body.choices.percent(50) ? type.lanes : 1);
  for (std::string &lane : lanes)
    lane = draw();
  return body.constant(type, lanes);
}

/// A constant that `fits`, or a value with only the bits of `keep`, and with
/// those of `set`. Folders look for a constant on the right, so half are.
static Value guarded(Body &body, Type type, int64_t keep, int64_t set,
                     llvm::function_ref<bool(int64_t)> fits) {
  if (body.wantsConstant() || body.choices.percent(30))
    return constantOf(body, type, [&] {
      int64_t number = randomInteger(body.choices, type);
      return integerLiteral(type,
                            fits(number) ? number : (number & keep) | set);
    });
  Value value = body.pick(type);
  if (keep != -1)
    value = body.apply("BitwiseAnd", {value, body.number(keep, type)});
  if (set != 0)
    value = body.apply("BitwiseOr", {value, body.number(set, type)});
  return value;
}

Value any(Body &body, Type type) { return body.any(type); }

Value nonZero(Body &body, Type type) {
  return guarded(body, type, -1, 1, [](int64_t n) { return n != 0; });
}

Value signedDivisor(Body &body, Type type) {
  return guarded(body, type, ~2, 1, [](int64_t n) { return n > 0 || n < -1; });
}

Value nonNegative(Body &body, Type type) {
  return guarded(body, type, type.maxSigned(), 0,
                 [](int64_t n) { return n >= 0; });
}

Value positive(Body &body, Type type) {
  return guarded(body, type, type.maxSigned(), 1,
                 [](int64_t n) { return n > 0; });
}

Value shiftAmount(Body &body, Type type) {
  return guarded(body, type, type.width - 1, 0,
                 [&](uint64_t n) { return n < type.width; });
}

Value floatWithin(Body &body, Type type, double low, double high) {
  constexpr unsigned steps = 64;
  double step = (high - low) / steps;
  if (body.wantsConstant())
    return constantOf(body, type, [&] {
      return floatLiteral(type, low + step * body.choices.below(steps));
    });
  Value integer = body.pick(type.withElement(i32));
  integer =
      body.apply("BitwiseAnd", {integer, body.number(steps - 1, integer.type)});
  Value value = body.convert("ConvertSToF", integer, type);
  value = body.apply("FMul",
                     {value, body.constant(type, floatLiteral(type, step))});
  return body.apply("FAdd",
                    {value, body.constant(type, floatLiteral(type, low))});
}

} // namespace phifuzz::gen::cfg
