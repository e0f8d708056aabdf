#include "generators/common/Guards.h"
#include "generators/kernel/Body.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using llvm::ArrayRef;

namespace phifuzz::gen::kernel {
namespace {

/// How often any op may run in one invocation. It bounds the oracles' work.
constexpr unsigned maxRepeats = 16;

unsigned drawMostTrips(Body &body) {
  return body.choices.between(1, std::clamp(maxRepeats / body.repeats, 1U, 5U));
}

/// The induction variable stays far enough from the end of its type that it
/// cannot overflow.
struct Range {
  Value lower, upper, step;
  unsigned mostTrips = 0;
  bool isUnsigned = false;
  bool isConstant = false;
};

Type drawInductionType(Body &body) {
  Type type = body.choices.percent(60) ? indexType : body.builder.pickType();
  bool fits = !type.isFloat() && !type.isVector() && type.width >= 8 &&
              body.plan.carries(type);
  return fits && body.choices.takeCommon("scf.for/counts-in-" +
                                         body.builder.detail(type))
             ? type
             : indexType;
}

int64_t drawLowerBound(Body &body, Type type, bool isUnsigned) {
  // Room for 5 trips of step 4, and for one more step.
  constexpr int64_t room = 24;
  if (body.draw(12, "scf.for/extreme-bounds"))
    return isUnsigned ? type.maxSigned() - body.choices.between(0, 8)
                      : body.choices.pick(
                            {type.minSigned() + 8, type.maxSigned() - room});
  if (!isUnsigned && body.draw(25, "scf.for/negative-bounds"))
    return body.choices.between(-9, -1);
  return body.choices.pick({0, 0, 0, 1, 3});
}

/// The i32 `word`, which fits, as `type`.
Value asBound(Body &body, const Value &word, Type type, int64_t fallback) {
  if (type.isIndex() || type == i32)
    return *body.builder.convert(word, type);
  llvm::StringRef cast = type.width > 32 ? "arith.extsi" : "arith.trunci";
  if (!body.builder.takeHelpers(cast, type))
    return body.builder.constant(type, fallback);
  return body.builder.cast(cast, word, type);
}

/// An i32 in [low, high] that depends on the inputs.
Value pickBetween(Body &body, int64_t low, int64_t high) {
  Builder &builder = body.builder;
  if (body.choices.percent(35))
    return applyConstant(
        builder, "arith.minsi",
        applyConstant(builder, "arith.maxsi", builder.pick(i32), low), high);
  Value offset = builder.pickBelow(i32, high - low + 1);
  return low ? applyConstant(builder, "arith.addi", offset, low) : offset;
}

Range drawRange(Body &body) {
  Builder &builder = body.builder;
  Choices &choices = body.choices;
  Type type = drawInductionType(body);
  Range range;
  range.mostTrips = drawMostTrips(body);
  range.isUnsigned = !type.isIndex() && builder.palette.release >= 22 &&
                     body.draw(20, "scf.for/unsigned");
  int64_t step = body.draw(45, "scf.for/strides") ? choices.between(2, 4) : 1;
  int64_t lower = drawLowerBound(body, type, range.isUnsigned);
  int64_t span = range.mostTrips * step - choices.below(step);
  int64_t leastSpan = 1;
  if (body.draw(35, "scf.for/zero-trips"))
    leastSpan = range.isUnsigned ? 0 : choices.pick({0, 0, -1, -7});

  range.lower = builder.constant(type, lower);
  range.step = builder.constant(type, step);
  range.isConstant = choices.percent(45) || std::abs(lower) > 9;
  if (range.isConstant) {
    if (leastSpan < 1 && choices.percent(60))
      span = leastSpan;
    range.upper = builder.constant(type, static_cast<uint64_t>(lower) + span);
    return range;
  }

  int64_t upper = lower + span;
  if (body.draw(25, "scf.for/dynamic-step"))
    range.step = asBound(body, pickBetween(body, step, 4), type, step);
  if (body.draw(25, "scf.for/dynamic-lower-bound")) {
    range.lower =
        asBound(body, pickBetween(body, lower, upper - leastSpan), type, lower);
    range.upper = builder.constant(type, upper);
  } else if (leastSpan < 0 && type.width == 32 && choices.percent(40)) {
    // Any negative input at all is the bound.
    range.upper = asBound(
        body, applyConstant(builder, "arith.minsi", builder.pick(i32), upper),
        type, upper);
  } else {
    range.upper =
        asBound(body, pickBetween(body, lower + leastSpan, upper), type, upper);
  }
  return range;
}

/// `affine.min` against a constant is what specialization looks for in a bound.
void capUpperBound(Body &body, Range &range) {
  if (body.plan.isLowered() || !range.upper.type.isIndex() ||
      range.isConstant || !body.draw(50, "scf.for/capped-bound"))
    return;
  range.upper.name =
      body.out.define("affine.min affine_map<(d0) -> (d0, ",
                      body.choices.between(2, 6), ")>(", range.upper.name, ')');
}

/// Uses of the induction variable that passes on loops look for.
void useInductionVariable(Body &body, const Range &range, Value variable,
                          const Value &invariant) {
  Builder &builder = body.builder;
  if (!body.plan.isLowered() && variable.type.isIndex() &&
      body.draw(20, "scf.for/tile-size")) {
    builder.add({body.out.define("affine.min affine_map<(d0)[s0, s1] -> (s0, "
                                 "s1 - d0)>(",
                                 variable.name, ")[",
                                 joinNames({range.step, range.upper}), ']'),
                 indexType});
  } else if (!invariant.name.empty()) {
    variable = builder.apply(body.choices.pick({"arith.addi", "arith.muli"}),
                             {variable, invariant});
  }
  if (body.choices.percent(85))
    builder.add(variable);
}

/// `%a = %x, %b = %y`.
std::string bindAll(ArrayRef<Value> arguments, ArrayRef<Value> values) {
  std::vector<std::string> bindings;
  for (auto [argument, value] : llvm::zip_equal(arguments, values))
    bindings.push_back(cat(argument.name, " = ", value.name));
  return llvm::join(bindings, ", ");
}

/// The values for the next iteration. Some depend on the last ones for sure,
/// so that a wrong number of trips shows.
std::vector<Value> pickNext(Body &body, ArrayRef<Type> types,
                            ArrayRef<Value> current) {
  std::vector<Value> next = pickValues(body, types);
  for (auto [value, last] : llvm::zip_equal(next, current)) {
    if (value.type == i32 && body.choices.percent(50))
      value = body.builder.apply("arith.addi", {last, value});
    else if (body.choices.percent(10))
      value = last;
  }
  return next;
}

} // namespace

void emitFor(Body &body) {
  if (!body.choices.takeCommon("scf.for"))
    return;
  Range range = drawRange(body);
  capUpperBound(body, range);
  Type type = range.lower.type;
  // An offset or a factor for the induction variable. No index overflows.
  Value invariant;
  if (!range.isConstant && type.width >= 32 &&
      body.draw(25, "scf.for/scaled-variable") &&
      body.builder.takeHelpers({"arith.addi", "arith.muli"}, type))
    invariant = body.builder.constant(
        type, !type.isIndex() && body.draw(30, "scf.for/wrapping-offset")
                  ? type.maxSigned() - body.choices.between(0, 3)
                  : body.choices.between(-2, 5));

  std::vector<Type> types = drawCarriedTypes(body, "scf.for", 3);
  std::vector<Value> initial = pickValues(body, types);
  std::vector<Value> results = nameValues(body, types);
  std::vector<Value> carried = nameValues(body, types);
  Value variable = {body.out.value(), type};
  body.out.open(assignTo(results), "scf.for ",
                range.isUnsigned ? "unsigned " : "", variable.name, " = ",
                range.lower.name, " to ", range.upper.name, " step ",
                range.step.name,
                types.empty() ? ""
                              : cat(" iter_args(", bindAll(carried, initial),
                                    ") -> (", joinTypes(results), ')'),
                type.isIndex() ? "" : " : " + type.str(), " {");
  {
    Region region(body, range.mostTrips, range.isConstant);
    useInductionVariable(body, range, variable, invariant);
    addAll(body, carried);
    emitStatements(body);
    emitYield(body, pickNext(body, types, carried));
  }
  body.out.close("}");
  addAll(body, results);
}

/// The first carried value counts the trips. The first region passes on values
/// of its own choice, so the results need not match the operands.
void emitWhile(Body &body) {
  if (!body.choices.takeCommon("scf.while"))
    return;
  Builder &builder = body.builder;
  unsigned mostTrips = drawMostTrips(body);
  bool isConstant = body.choices.percent(40);
  Value bound = isConstant ? builder.constant(i32, mostTrips)
                           : builder.pickBelow(i32, mostTrips + 1);
  std::vector<Type> types = drawCarriedTypes(body, "scf.while", 2);
  std::vector<Type> passedTypes = body.draw(30, "scf.while/other-results")
                                      ? drawCarriedTypes(body, "scf.while", 2)
                                      : types;
  auto withCount = [](Value count, std::vector<Value> values) {
    values.insert(values.begin(), std::move(count));
    return values;
  };
  auto name = [&](ArrayRef<Type> rest) {
    Value count = {body.out.value(), i32};
    return withCount(count, nameValues(body, rest));
  };
  Value zero = builder.constant(i32, 0);
  std::vector<Value> initial = withCount(zero, pickValues(body, types));
  std::vector<Value> results = name(passedTypes);
  std::vector<Value> before = name(types);
  std::vector<Value> after = name(passedTypes);
  bool leavesEarly = body.draw(30, "scf.while/early-exit");
  bool uniform = isConstant && !leavesEarly;

  body.out.open(assignTo(results), "scf.while (", bindAll(before, initial),
                ") : (", joinTypes(before), ") -> (", joinTypes(results),
                ") {");
  {
    Region region(body, mostTrips + 1, uniform);
    addAll(body, before);
    std::vector<Value> passed = before;
    if (passedTypes != types || body.draw(40, "scf.while/work-before-test")) {
      llvm::SaveAndRestore maxDepth(body.maxDepth);
      if (!body.draw(50, "scf.while/regions-before-test"))
        body.maxDepth = 0;
      emitStatements(body);
      passed = withCount(before[0], pickValues(body, passedTypes));
      observeUnused(body);
    }
    Value goesOn = builder.compare(body.choices.pick({"slt", "ult", "ne"}),
                                   before[0], bound);
    if (leavesEarly)
      goesOn = builder.apply("arith.andi", {goesOn, builder.pickCondition()});
    body.out.line("scf.condition(", goesOn.name, ')', typedOperands(passed));
  }
  body.out.label("} do {");
  body.out.label(body.out.block(), '(', declareAll(after), "):");
  {
    Region region(body, mostTrips, uniform);
    addAll(body, after);
    emitStatements(body);
    std::vector<Value> next =
        passedTypes == types
            ? pickNext(body, types, ArrayRef(after).drop_front())
            : pickValues(body, types);
    emitYield(body, withCount(applyConstant(builder, "arith.addi", after[0], 1),
                              next));
  }
  body.out.close("}");
  addAll(body, results);
}

} // namespace phifuzz::gen::kernel
