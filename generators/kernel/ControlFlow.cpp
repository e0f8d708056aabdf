#include "generators/common/Guards.h"
#include "generators/kernel/Body.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::kernel {

std::vector<Type> drawCarriedTypes(Body &body, StringRef op, unsigned most) {
  std::vector<Type> types;
  for (uint64_t count = body.choices.below(most + 1); count; --count) {
    Type type = body.builder.pickType();
    // Values of one type can swap places, or be yielded twice.
    if (!types.empty() && body.choices.percent(40))
      type = types.back();
    bool allowed =
        body.plan.carries(type) && body.builder.takeHelpers(op, type);
    types.push_back(allowed ? type : i32);
  }
  return types;
}

std::vector<Value> nameValues(Body &body, ArrayRef<Type> types) {
  std::vector<Value> values;
  for (Type type : types)
    values.push_back({body.out.value(), type});
  return values;
}

std::vector<Value> pickValues(Body &body, ArrayRef<Type> types) {
  std::vector<Value> values;
  for (Type type : types) {
    bool repeats = !values.empty() && values.back().type == type &&
                   body.choices.percent(20);
    Value value = repeats ? values.back() : body.builder.pick(type);
    values.push_back(std::move(value));
  }
  return values;
}

std::string assignTo(ArrayRef<Value> results) {
  return results.empty() ? "" : joinNames(results) + " = ";
}

std::string typedOperands(ArrayRef<Value> values) {
  return values.empty() ? ""
                        : cat(' ', joinNames(values), " : ", joinTypes(values));
}

std::string declareAll(ArrayRef<Value> values) {
  std::vector<std::string> declarations;
  for (const Value &value : values)
    declarations.push_back(cat(value.name, ": ", value.type.str()));
  return llvm::join(declarations, ", ");
}

void addAll(Body &body, ArrayRef<Value> values) {
  for (const Value &value : values)
    body.builder.add(value);
}

void emitYield(Body &body, ArrayRef<Value> values) {
  observeUnused(body);
  body.out.line("scf.yield", typedOperands(values));
}

static std::string resultTypes(ArrayRef<Value> results) {
  return results.empty() ? "" : cat(" -> (", joinTypes(results), ')');
}

/// One arm of a branch. It often yields some of `outer`, which are values from
/// before the branch, so that arms agree.
static void emitArm(Body &body, ArrayRef<Type> types, ArrayRef<Value> outer) {
  Region region(body, 1, false);
  if (body.choices.percent(85))
    emitStatements(body);
  std::vector<Value> yielded = pickValues(body, types);
  for (auto [value, other] : llvm::zip(yielded, outer))
    if (body.choices.percent(50))
      value = other;
  emitYield(body, yielded);
}

static std::vector<Value> drawOuterValues(Body &body, ArrayRef<Type> types) {
  return body.choices.percent(30) ? pickValues(body, types)
                                  : std::vector<Value>();
}

void emitIf(Body &body) {
  if (!body.choices.takeCommon("scf.if"))
    return;
  Value condition = body.builder.pickCondition();
  // Two in a row on one condition can be merged.
  for (int count = body.choices.percent(15) ? 2 : 1; count; --count) {
    std::vector<Type> types = drawCarriedTypes(body, "scf.if", 3);
    std::vector<Value> outer = drawOuterValues(body, types);
    std::vector<Value> results = nameValues(body, types);
    body.out.open(assignTo(results), "scf.if ", condition.name,
                  resultTypes(results), " {");
    emitArm(body, types, outer);
    if (!types.empty() || body.choices.percent(50)) {
      body.out.label("} else {");
      emitArm(body, types, outer);
    }
    body.out.close("}");
    addAll(body, results);
  }
}

/// Only a branch or a loop's bound keeps this division from a zero divisor, so
/// a pass that moves it out makes the program undefined.
void emitGuardedDivision(Body &body) {
  Builder &builder = body.builder;
  StringRef op = body.choices.pick({"arith.divsi", "arith.divui", "arith.remsi",
                                    "arith.remui", "arith.ceildivsi",
                                    "arith.ceildivui", "arith.floordivsi"});
  bool inLoop = body.choices.percent(50);
  if (!body.choices.takeCommon(inLoop ? builder.feature("scf.for/zero-trips")
                                      : "scf.if") ||
      !body.choices.take(cat(op, "/under-branch")) || !builder.take(op, i32))
    return;
  Value dividend = builder.pick(i32);
  Value divisor = applyConstant(builder, "arith.andi", builder.pick(i32), 3);
  Value zero = builder.constant(i32, 0);
  Value result = {body.out.value(), i32};
  if (inLoop) {
    Value one = builder.constant(i32, 1);
    std::vector<Value> arguments = nameValues(body, {i32, i32});
    body.out.open(result.name, " = scf.for ", arguments[0].name, " = ",
                  zero.name, " to ", divisor.name, " step ", one.name,
                  " iter_args(", arguments[1].name, " = ", dividend.name,
                  ") -> (i32) : i32 {");
    Value quotient = builder.apply(op, {dividend, divisor});
    body.out.line("scf.yield", typedOperands(builder.apply(
                                   "arith.addi", {arguments[1], quotient})));
  } else {
    Value safe = builder.compare("ne", divisor, zero);
    body.out.open(result.name, " = scf.if ", safe.name, " -> (i32) {");
    body.out.line("scf.yield",
                  typedOperands(builder.apply(op, {dividend, divisor})));
    body.out.label("} else {");
    body.out.line("scf.yield", typedOperands(dividend));
  }
  body.out.close("}");
  builder.add(result);
}

void emitSwitch(Body &body) {
  if (body.plan.isLowered() || !body.choices.take("scf.index_switch"))
    return;
  Value selector = body.choices.percent(30)
                       ? body.builder.pick(indexType)
                       : body.builder.pickBelow(indexType, 4);
  std::vector<Type> types = drawCarriedTypes(body, "scf.index_switch", 2);
  std::vector<Value> outer = drawOuterValues(body, types);
  std::vector<Value> results = nameValues(body, types);
  body.out.line(assignTo(results), "scf.index_switch ", selector.name,
                results.empty() ? "" : " -> " + joinTypes(results));
  std::vector<int64_t> cases = {0, 1, 2, 3, -1};
  if (body.draw(20, "scf.index_switch/wide-case"))
    cases.push_back((int64_t{1} << 32) + body.choices.between(0, 3));
  body.choices.shuffle(cases);
  cases.resize(body.choices.below(4));
  for (size_t i = 0; i <= cases.size(); ++i) {
    body.out.open(i < cases.size() ? cat("case ", cases[i]) : "default", " {");
    emitArm(body, types, outer);
    body.out.close("}");
  }
  addAll(body, results);
}

void emitExecuteRegion(Body &body) {
  if (body.plan.isLowered() || !body.choices.take("scf.execute_region"))
    return;
  std::vector<Type> types = drawCarriedTypes(body, "scf.execute_region", 3);
  std::vector<Value> outer = drawOuterValues(body, types);
  std::vector<Value> results = nameValues(body, types);
  bool stays = body.plan.palette.release >= 22 &&
               body.draw(30, "scf.execute_region/no_inline");
  body.out.open(assignTo(results), "scf.execute_region", resultTypes(results),
                stays ? " no_inline {" : " {");
  if (body.draw(35, "scf.execute_region/blocks")) {
    Builder::Scope scope(body.builder);
    Value condition = body.builder.pickCondition();
    std::string first = body.out.block();
    std::string second = body.out.block();
    body.out.line("cf.cond_br ", condition.name, ", ", first, ", ", second);
    body.out.label(first, ':');
    emitArm(body, types, outer);
    body.out.label(second, ':');
    emitArm(body, types, outer);
  } else {
    emitArm(body, types, outer);
  }
  body.out.close("}");
  addAll(body, results);
}

void emitCall(Body &body) {
  if (body.callees.empty())
    return;
  const Callee &callee = body.choices.pick(body.callees);
  std::vector<Value> arguments = pickValues(body, callee.parameters);
  std::vector<Value> results = nameValues(body, callee.results);
  body.out.line(assignTo(results), "func.call @", callee.name, '(',
                joinNames(arguments), ") : (", joinTypes(arguments), ") -> (",
                joinTypes(results), ')');
  // A result that no caller uses is work for the removal of dead values.
  if (results.size() > 1 && body.choices.percent(40))
    results.erase(results.begin() + body.choices.below(results.size()));
  addAll(body, results);
}

} // namespace phifuzz::gen::kernel
