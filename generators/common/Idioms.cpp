#include "generators/common/Guards.h"
#include "generators/common/Literals.h"
#include "generators/common/ScalarOps.h"

#include <algorithm>

using llvm::StringRef;

namespace phifuzz::gen {
namespace {

bool isBinary(const OpRow &row) {
  return row.arity == 2 && row.form == writePlain;
}

bool isPartial(const OpRow &row) { return isBinary(row) && row.guard; }

/// Writes `row` of `value` and `number`, which is most often on the right.
std::optional<Value> emitWithConstant(Builder &builder, const OpRow &row,
                                      const Value &value, int64_t number) {
  Draft draft{row, {value, builder.constant(value.type, number)}};
  if (builder.choices.percent(15))
    std::swap(draft.operands[0], draft.operands[1]);
  else if (!value.type.isFloat())
    draft.lastConstant = number;
  return emitDraft(builder, std::move(draft));
}

/// `(x op c1) op c2`, which reassociation patterns look for. The constants are
/// often related, since many such patterns hold only then.
void emitChain(Builder &builder, Type type) {
  Choices &choices = builder.choices;
  const OpRow *row =
      drawRow(builder, type, choices.pick({isBinary, isPartial}));
  std::optional<Value> value = builder.pick(type);
  int64_t related = choices.pick({2, 3, 4, 5, 6, 12});
  for (int64_t links = choices.between(2, 3);
       links && row && value && value->type == type; --links) {
    int64_t number =
        choices.percent(80) ? type.wrap(related) : randomInteger(choices, type);
    value = emitWithConstant(builder, *row, *value, number);
    related = choices.pick(
        {related, -related, related / 2, 2 * related, 3 * related});
    if (choices.percent(20))
      row = drawRow(builder, type, isBinary);
  }
}

/// `(x op y) op' y`, which cancellation and absorption patterns look for.
void emitSharedOperand(Builder &builder, Type type) {
  const OpRow *inner = drawRow(builder, type, isBinary);
  const OpRow *outer = drawRow(builder, type, isBinary);
  if (!inner || !outer)
    return;
  std::vector<Value> operands = {builder.pick(type), builder.pick(type)};
  std::optional<Value> result = emitDraft(builder, {*inner, operands});
  if (!result || result->type != type)
    return;
  operands = {*result, builder.choices.pick(operands)};
  builder.choices.shuffle(operands);
  emitDraft(builder, {*outer, operands});
}

Value emitClamp(Builder &builder, Type type, int64_t low, int64_t high,
                bool isSigned) {
  Value value = applyConstant(builder, isSigned ? "arith.maxsi" : "arith.maxui",
                              builder.pick(type), low);
  return applyConstant(builder, isSigned ? "arith.minsi" : "arith.minui", value,
                       high);
}

/// Compares `value` with a constant, most often to tell its sign.
void emitBoundTest(Builder &builder, const Value &value) {
  Choices &choices = builder.choices;
  bool testsSign = choices.percent(50);
  StringRef predicate = testsSign
                            ? choices.pick({"slt", "sge"})
                            : choices.pick({"sle", "sgt", "ult", "ugt", "eq"});
  if (!builder.takePredicate(predicate, value.type))
    return;
  Value bound = builder.constant(
      value.type, testsSign ? 0 : randomInteger(choices, value.type));
  builder.add(builder.compare(predicate, value, bound));
}

/// A value whose bounds range inference knows.
Value emitRanged(Builder &builder, Type type) {
  Choices &choices = builder.choices;
  if (choices.percent(20))
    return builder.constant(type,
                            choices.pick({type.minSigned(), type.minSigned(),
                                          type.maxSigned(), int64_t{-1}}));
  if (choices.percent(15))
    return builder.randomConstant(type);
  int64_t low = randomInteger(choices, type);
  if (choices.percent(20))
    return applyConstant(builder, "arith.andi", builder.pick(type), low);
  int64_t high = choices.percent(60) ? type.wrap(low + choices.below(10))
                                     : randomInteger(choices, type);
  bool isSigned = choices.percent(70);
  if (isSigned ? low > high
               : static_cast<uint64_t>(low) > static_cast<uint64_t>(high))
    std::swap(low, high);
  return emitClamp(builder, type, low, high, isSigned);
}

/// Poison in the arm of a `select` that is not chosen.
void emitUnchosenPoison(Builder &builder, Type type) {
  if (!type.isInteger() || type.isBool() ||
      !builder.takePredicate("ult", type) ||
      !builder.takeHelpers({"arith.cmpi", "arith.select"}, type))
    return;
  Choices &choices = builder.choices;
  Value lhs = builder.pick(type);
  Value rhs = builder.pick(type);
  StringRef op = choices.pick(
      {"arith.shli", "arith.shrui", "arith.shrsi", "arith.subi", "ub.poison"});
  if ((op == "ub.poison" && builder.palette.emulates(type)) ||
      !choices.take(cat(op, "/unchosen-poison")) || !builder.take(op, type))
    return;
  Value defined =
      op.starts_with("arith.sh")
          ? builder.compare("ult", rhs, builder.constant(type, type.width))
          : builder.compare("uge", lhs, rhs);
  Value risky =
      op == "ub.poison"
          ? builder.select(
                defined, rhs,
                {builder.out.define("ub.poison : ", type.str()), type})
          : builder.apply(op, {lhs, rhs},
                          op == "arith.subi" ? " overflow<nuw>" : "");
  builder.add(builder.select(defined, risky, lhs));
}

/// `select(a < b, a, b)`, which may become a minimum or a maximum, or two of
/// them, which may become a clamp.
void emitSelectOfCompare(Builder &builder, Type type) {
  if (!builder.take(type.isFloat() ? "arith.cmpf" : "arith.cmpi", type) ||
      !builder.takeHelpers({"arith.select"}, type))
    return;
  Choices &choices = builder.choices;
  StringRef predicate =
      type.isFloat() ? choices.pick({"olt", "ole", "oeq", "ugt"})
                     : choices.pick({"slt", "sle", "ult", "ule", "eq", "ne"});
  if (!builder.takePredicate(predicate, type))
    return;
  Value input = builder.pick(type);
  Value result = input;
  for (int64_t steps = choices.between(1, 2); steps; --steps) {
    Value bound =
        choices.percent(60) ? builder.randomConstant(type) : builder.pick(type);
    const Value &tested = choices.percent(50) ? input : result;
    Value holds = steps == 1 ? builder.compare(predicate, tested, bound)
                             : builder.compare(predicate, bound, tested);
    result = builder.select(holds, result, bound);
  }
  builder.add(result);
}

/// A product and a sum that may be fused, or a sine and a cosine that may.
void emitFusable(Builder &builder, Type type) {
  const Palette &palette = builder.palette;
  if (!type.isFloat() || !palette.inexactOps || !palette.mathOps ||
      !builder.takeHelpers({"arith.cmpf", "arith.select"}, type))
    return;
  Value x = keepBetween(builder, builder.pick(type), -3, 3, 1);
  if (builder.choices.percent(40)) {
    for (StringRef op : {"math.sin", "math.cos"})
      if (builder.take(op, type))
        builder.addTerminal(builder.apply(op, x));
    return;
  }
  if (!builder.take("arith.mulf/contract", type))
    return;
  StringRef contract = " fastmath<contract>";
  Value product =
      builder.apply("arith.mulf", {x, builder.pick(type)}, contract);
  builder.addTerminal(
      builder.apply("arith.addf", {product, builder.pick(type)}, contract));
}

} // namespace

void emitRangeTest(Builder &builder) {
  Choices &choices = builder.choices;
  Type type = builder.pickType();
  if (type.isFloat() ||
      !builder.takeHelpers({"arith.andi", "arith.maxsi", "arith.minsi",
                            "arith.maxui", "arith.minui", "arith.cmpi"},
                           type))
    return;
  Value lhs = emitRanged(builder, type);
  // Any such number is a valid divisor and shift, so no guard blurs the range.
  bool isSmall = type.width >= 8 && !type.isIndex() && choices.percent(50);
  int64_t least = choices.between(1, 4);
  Value rhs =
      isSmall ? emitClamp(builder, type, least, choices.between(least, 7), true)
              : emitRanged(builder, type);
  for (int64_t ops = choices.between(1, isSmall ? 5 : 2); ops; --ops) {
    // Division and shifts have the most cases for an inference to get wrong.
    const OpRow *row =
        drawRow(builder, type, choices.pick({isBinary, isPartial}));
    if (!row)
      return;
    if (std::optional<Value> result = emitDraft(
            builder,
            {.row = *row, .operands = {lhs, rhs}, .isDefined = isSmall}))
      emitBoundTest(builder, *result);
  }
}

void emitRandomIdiom(Builder &builder) {
  auto *emit = builder.choices.pick({emitChain, emitChain, emitChain,
                                     emitSharedOperand, emitUnchosenPoison,
                                     emitSelectOfCompare, emitFusable});
  emit(builder, builder.pickType());
}

} // namespace phifuzz::gen
