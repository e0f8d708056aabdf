#include "generators/common/Guards.h"

#include "generators/common/Literals.h"

#include "llvm/Support/MathExtras.h"

using llvm::StringRef;

namespace phifuzz::gen {

Value applyConstant(Builder &builder, StringRef op, const Value &value,
                    int64_t number) {
  return builder.apply(op, {value, builder.constant(value.type, number)});
}

static Value isEqual(Builder &builder, const Value &value, int64_t number) {
  return builder.compare("eq", value, builder.constant(value.type, number));
}

static bool takeSelects(Builder &builder, Type type) {
  return builder.takeHelpers(
      {type.isFloat() ? "arith.cmpf" : "arith.cmpi", "arith.select"}, type);
}

bool guardDivisor(Builder &builder, Draft &draft) {
  if (draft.lastConstant.value_or(0) != 0)
    return true;
  if (!takeSelects(builder, draft.type()))
    return false;
  Value &divisor = draft.operands[1];
  Value isZero = isEqual(builder, divisor, 0);
  divisor = builder.select(isZero, builder.constant(draft.type(), 1), divisor);
  draft.lastConstant.reset();
  return true;
}

bool guardSignedDivisor(Builder &builder, Draft &draft) {
  if (!guardDivisor(builder, draft))
    return false;
  if (draft.lastConstant.value_or(-1) != -1)
    return true;
  Type type = draft.type();
  if (!takeSelects(builder, type))
    return false;
  Value &dividend = draft.operands[0];
  Value isSmallest = isEqual(builder, dividend, type.minSigned());
  Value isMinusOne = isEqual(builder, draft.operands[1], -1);
  Value overflows = builder.apply("arith.andi", {isSmallest, isMinusOne});
  dividend = builder.select(
      overflows, builder.constant(type, type.minSigned() + 1), dividend);
  return true;
}

/// Brings the last operand into [0, bound).
static bool guardBelow(Builder &builder, Draft &draft, int64_t bound) {
  Value &last = draft.operands.back();
  if (draft.lastConstant) {
    if (*draft.lastConstant < 0 || *draft.lastConstant >= bound)
      draft.lastConstant = builder.choices.pick(
          {bound - 1, builder.choices.between(0, bound - 1)});
    last = builder.constant(last.type, *draft.lastConstant);
    return true;
  }
  bool masks = llvm::isPowerOf2_64(bound);
  StringRef op = masks ? "arith.andi" : "arith.remui";
  if (!builder.takeHelpers(op, last.type))
    return false;
  last = applyConstant(builder, op, last, masks ? bound - 1 : bound);
  return true;
}

bool guardShift(Builder &builder, Draft &draft) {
  return guardBelow(builder, draft, draft.type().width);
}

bool guardExponent(Builder &builder, Draft &draft) {
  return guardBelow(builder, draft,
                    draft.operands.back().type.width > 3 ? 8 : 1);
}

Value replaceNan(Builder &builder, const Value &value) {
  Value isNumber = builder.compare("oeq", value, value);
  return builder.select(isNumber, value, builder.constant(value.type, 1));
}

bool guardSign(Builder &builder, Draft &draft) {
  if (!takeSelects(builder, draft.type()))
    return false;
  draft.operands.back() = replaceNan(builder, draft.operands.back());
  return true;
}

bool guardBounds(Builder &builder, Draft &draft) {
  if (!takeSelects(builder, draft.type()))
    return false;
  int64_t low = builder.choices.between(-8, 8);
  draft.operands[0] = replaceNan(builder, draft.operands[0]);
  draft.operands[1] = builder.constant(draft.type(), low);
  draft.operands[2] =
      builder.constant(draft.type(), low + builder.choices.between(0, 8));
  return true;
}

Value keepBetween(Builder &builder, const Value &value, double low, double high,
                  int64_t fallback) {
  Type type = value.type;
  Value above = builder.compare(
      "ogt", value, builder.constant(type, floatLiteral(type, low)));
  Value below = builder.compare(
      "olt", value, builder.constant(type, floatLiteral(type, high)));
  Value inside = builder.apply("arith.andi", {above, below});
  return builder.select(inside, value, builder.constant(type, fallback));
}

bool guardDomain(Builder &builder, Draft &draft, int low, int high) {
  if (builder.choices.percent(30) &&
      builder.choices.take(cat(draft.row.name, "/any-input")))
    return true;
  if (!takeSelects(builder, draft.type()))
    return false;
  for (Value &operand : draft.operands)
    operand = keepBetween(builder, operand, low, high, (low + high) / 2);
  return true;
}

//===----------------------------------------------------------------------===//
// Flags
//===----------------------------------------------------------------------===//

namespace {
enum class NoWrap { Signed, Unsigned, Both };
} // namespace

/// Puts overflow flags on `draft`, if it may have the ops that make them hold.
static std::optional<NoWrap> drawNoWrap(Builder &builder, Draft &draft) {
  static constexpr const char *spellings[] = {"nsw", "nuw", "nsw, nuw"};
  if (!builder.takeHelpers(
          {"arith.shrsi", "arith.shrui", "arith.minui", "arith.xori"},
          draft.type()))
    return std::nullopt;
  uint64_t drawn = builder.choices.below(3);
  draft.suffix = cat(" overflow<", spellings[drawn], '>');
  return static_cast<NoWrap>(drawn);
}

static StringRef shrinkingShift(NoWrap flags) {
  return flags == NoWrap::Signed ? "arith.shrsi" : "arith.shrui";
}

/// Takes `bits` off each operand, and one more if both flags must hold.
static void shrinkOperands(Builder &builder, Draft &draft, NoWrap flags,
                           unsigned bits) {
  for (Value &operand : draft.operands)
    operand = applyConstant(builder, shrinkingShift(flags), operand,
                            bits + (flags == NoWrap::Both));
}

bool flagAdd(Builder &builder, Draft &draft) {
  std::optional<NoWrap> flags = drawNoWrap(builder, draft);
  if (flags == NoWrap::Unsigned) {
    Value room = applyConstant(builder, "arith.xori", draft.operands[0], -1);
    draft.operands[1] = builder.apply("arith.minui", {draft.operands[1], room});
  } else if (flags) {
    shrinkOperands(builder, draft, *flags, 1);
  }
  return flags.has_value();
}

bool flagSubtract(Builder &builder, Draft &draft) {
  std::optional<NoWrap> flags = drawNoWrap(builder, draft);
  if (!flags)
    return false;
  if (flags != NoWrap::Unsigned)
    shrinkOperands(builder, draft, *flags, 1);
  if (flags != NoWrap::Signed)
    draft.operands[1] = builder.apply("arith.minui", draft.operands);
  return true;
}

bool flagMultiply(Builder &builder, Draft &draft) {
  std::optional<NoWrap> flags = drawNoWrap(builder, draft);
  if (flags)
    shrinkOperands(builder, draft, *flags, (draft.type().width + 1) / 2);
  return flags.has_value();
}

bool flagShiftLeft(Builder &builder, Draft &draft) {
  std::optional<NoWrap> flags = drawNoWrap(builder, draft);
  if (!flags)
    return false;
  Value &shifted = draft.operands[0];
  shifted = builder.apply(shrinkingShift(*flags), draft.operands);
  if (flags == NoWrap::Both)
    shifted = applyConstant(builder, "arith.shrui", shifted, 1);
  return true;
}

/// The first release with the `exact` flag.
static constexpr unsigned exactSince = 22;

bool flagShiftRight(Builder &builder, Draft &draft) {
  if (builder.palette.release < exactSince)
    return true;
  if (!builder.takeHelpers({"arith.shli"}, draft.type()))
    return false;
  draft.operands[0] = builder.apply("arith.shli", draft.operands);
  draft.suffix = " exact";
  return true;
}

bool flagDivide(Builder &builder, Draft &draft) {
  if (builder.palette.release < exactSince)
    return true;
  if (!builder.takeHelpers({"arith.muli"}, draft.type()))
    return false;
  Value quotient = builder.apply(draft.row.name, draft.operands);
  draft.operands[0] =
      builder.apply("arith.muli", {quotient, draft.operands[1]});
  draft.suffix = " exact";
  return true;
}

} // namespace phifuzz::gen
