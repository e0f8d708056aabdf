#include "generators/common/Guards.h"
#include "generators/common/Literals.h"

using llvm::StringRef;

namespace phifuzz::gen {

using Values = std::vector<Value>;

Values writePlain(Builder &builder, const Draft &draft) {
  return {builder.apply(draft.row.name, draft.operands, draft.suffix)};
}

static StringRef integerPredicate(Choices &choices) {
  return choices.pick(
      {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"});
}

static Values writeCmpI(Builder &builder, const Draft &draft) {
  StringRef predicate = integerPredicate(builder.choices);
  if (!builder.takePredicate(predicate, draft.type()))
    return {};
  return {builder.compare(predicate, draft.operands[0], draft.operands[1])};
}

static Values writeCmpF(Builder &builder, const Draft &draft) {
  StringRef predicate = builder.choices.pick(
      {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt",
       "uge", "ult", "ule", "une", "uno", "true"});
  if (!builder.takePredicate(predicate, draft.type()))
    return {};
  return {builder.compare(predicate, draft.operands[0], draft.operands[1])};
}

static Values writeIndexCmp(Builder &builder, const Draft &draft) {
  return {{builder.out.define("index.cmp ", integerPredicate(builder.choices),
                              '(', joinNames(draft.operands), ')'),
           i1}};
}

static Values writeSelect(Builder &builder, const Draft &draft) {
  bool perLane = draft.type().isVector() && builder.choices.percent(70);
  if (draft.type().isVector() && !perLane &&
      !builder.choices.take("arith.select/whole-vector"))
    return {};
  Value condition = perLane ? builder.pick(draft.type().withElement(i1))
                            : builder.pickCondition();
  return {builder.select(condition, draft.operands[0], draft.operands[1])};
}

/// Two results, the second of type `second`.
static Values writePair(Builder &builder, const Draft &draft, Type second,
                        StringRef annotation) {
  Values results = {{builder.out.value(), draft.type()}};
  results.push_back({builder.out.value(), second});
  builder.out.line(joinNames(results), " = ", draft.row.name, ' ',
                   joinNames(draft.operands), " : ", draft.type().str(),
                   annotation);
  return results;
}

static Values writeTwoAlike(Builder &builder, const Draft &draft) {
  return writePair(builder, draft, draft.type(), "");
}

static Values writeWithCarry(Builder &builder, const Draft &draft) {
  Type carry = draft.type().withElement(i1);
  return writePair(builder, draft, carry, ", " + carry.str());
}

static Values writeClassification(Builder &builder, const Draft &draft) {
  return {{builder.apply(draft.row.name, draft.operands).name,
           draft.type().withElement(i1)}};
}

static Values writeClamp(Builder &builder, const Draft &draft) {
  return {{builder.out.define(
               "math.clampf ", draft.operands[0].name, " to [",
               joinNames(llvm::ArrayRef(draft.operands).drop_front()),
               "] : ", draft.type().str()),
           draft.type()}};
}

static Values writeIntegerPower(Builder &builder, const Draft &draft) {
  Value exponent = builder.constant(draft.type().withElement(i32),
                                    builder.choices.between(-2, 5));
  return {{builder.out.define("math.fpowi ",
                              joinNames({draft.operands[0], exponent}), " : ",
                              joinTypes({draft.operands[0], exponent})),
           draft.type()}};
}

static Values writeIndexConstant(Builder &builder, const Draft &) {
  return {{builder.out.define("index.constant ",
                              randomLiteral(builder.choices, indexType)),
           indexType}};
}

static Values writeBoolConstant(Builder &builder, const Draft &) {
  return {{builder.out.define("index.bool.constant ",
                              randomLiteral(builder.choices, i1)),
           i1}};
}

static Values writeSizeOf(Builder &builder, const Draft &) {
  // Only the low bits are the same at both widths.
  Value size = builder.cast(
      "index.castu", {builder.out.define("index.sizeof"), indexType}, i32);
  return {applyConstant(builder, "arith.andi", size, 31)};
}

/// A math function that has no exact result.
static OpRow approximate(StringRef name, Guard domain, unsigned traits = 0,
                         unsigned since = 0) {
  return {.name = name,
          .types = Floats,
          .arity = 1,
          .guard = domain,
          .traits = traits | Inexact,
          .since = since,
          .weight = 1};
}

static OpRow classification(StringRef name, unsigned traits = 0) {
  return {name, Floats, 1, nullptr, nullptr, traits, writeClassification,
          21,   1};
}

llvm::ArrayRef<OpRow> allOpRows() {
  // clang-format off
  static const std::vector<OpRow> rows = {
      {"arith.addi", IntegerLike, 2, nullptr, flagAdd, Grows},
      {"arith.subi", IntegerLike, 2, nullptr, flagSubtract, Grows},
      {"arith.muli", IntegerLike, 2, nullptr, flagMultiply, Grows},
      {"arith.divsi", IntegerLike, 2, guardSignedDivisor, flagDivide, Whole},
      {"arith.divui", IntegerLike, 2, guardDivisor, flagDivide, Unsigned | Whole},
      {"arith.ceildivsi", IntegerLike, 2, guardSignedDivisor, nullptr, Whole},
      {"arith.ceildivui", IntegerLike, 2, guardDivisor, nullptr, Unsigned | Whole},
      {"arith.floordivsi", IntegerLike, 2, guardSignedDivisor, nullptr, Whole},
      {"arith.remsi", IntegerLike, 2, guardSignedDivisor, nullptr, Whole},
      {"arith.remui", IntegerLike, 2, guardDivisor, nullptr, Unsigned | Whole},
      {"arith.andi", IntegerLike, 2},
      {"arith.ori", IntegerLike, 2},
      {"arith.xori", IntegerLike, 2},
      {"arith.shli", IntegerLike, 2, guardShift, flagShiftLeft, Grows},
      {"arith.shrsi", IntegerLike, 2, guardShift, flagShiftRight},
      {"arith.shrui", IntegerLike, 2, guardShift, flagShiftRight, Unsigned},
      {"arith.maxsi", IntegerLike, 2},
      {"arith.maxui", IntegerLike, 2},
      {"arith.minsi", IntegerLike, 2},
      {"arith.minui", IntegerLike, 2},
      {.name = "arith.addui_extended", .types = Integers, .arity = 2, .traits = Whole, .form = writeWithCarry},
      {.name = "arith.mulsi_extended", .types = Integers, .arity = 2, .traits = Whole, .form = writeTwoAlike},
      {.name = "arith.mului_extended", .types = Integers, .arity = 2, .traits = Whole, .form = writeTwoAlike},
      {.name = "arith.cmpi", .types = IntegerLike, .arity = 2, .form = writeCmpI, .weight = 6},
      {.name = "arith.select", .types = AnyType, .arity = 2, .form = writeSelect, .weight = 4},

      {"arith.negf", Floats, 1},
      {.name = "arith.addf", .types = Floats, .arity = 2, .weight = 4},
      {.name = "arith.subf", .types = Floats, .arity = 2, .weight = 4},
      {.name = "arith.mulf", .types = Floats, .arity = 2, .weight = 4},
      {"arith.divf", Floats, 2},
      {"arith.remf", Floats, 2},
      {"arith.maximumf", Floats, 2},
      {"arith.minimumf", Floats, 2},
      {.name = "arith.maxnumf", .types = Floats, .arity = 2, .traits = Loose},
      {.name = "arith.minnumf", .types = Floats, .arity = 2, .traits = Loose},
      {.name = "arith.cmpf", .types = Floats, .arity = 2, .form = writeCmpF, .weight = 8},

      {"index.add", Indexes, 2, nullptr, nullptr, Grows},
      {"index.sub", Indexes, 2, nullptr, nullptr, Grows},
      {"index.mul", Indexes, 2, nullptr, nullptr, Grows},
      {"index.divs", Indexes, 2, guardSignedDivisor},
      {"index.divu", Indexes, 2, guardDivisor, nullptr, Unsigned},
      {"index.ceildivs", Indexes, 2, guardSignedDivisor},
      {"index.ceildivu", Indexes, 2, guardDivisor, nullptr, Unsigned},
      {"index.floordivs", Indexes, 2, guardSignedDivisor},
      {"index.rems", Indexes, 2, guardSignedDivisor},
      {"index.remu", Indexes, 2, guardDivisor, nullptr, Unsigned},
      {"index.maxs", Indexes, 2},
      {"index.maxu", Indexes, 2},
      {"index.mins", Indexes, 2},
      {"index.minu", Indexes, 2},
      {"index.shl", Indexes, 2, guardShift, nullptr, Grows},
      {"index.shrs", Indexes, 2, guardShift},
      {"index.shru", Indexes, 2, guardShift, nullptr, Unsigned},
      {"index.and", Indexes, 2},
      {"index.or", Indexes, 2},
      {"index.xor", Indexes, 2},
      {.name = "index.cmp", .types = Indexes, .arity = 2, .form = writeIndexCmp, .weight = 4},
      {.name = "index.constant", .types = Indexes, .form = writeIndexConstant, .weight = 1},
      {.name = "index.bool.constant", .types = Indexes, .form = writeBoolConstant, .weight = 1},
      {.name = "index.sizeof", .types = Indexes, .form = writeSizeOf, .weight = 1},

      {"math.absi", Integers, 1},
      {"math.ctlz", Integers, 1, nullptr, nullptr, SpirvOnWords},
      {"math.cttz", Integers, 1, nullptr, nullptr, NoSpirv},
      {"math.ctpop", Integers, 1, nullptr, nullptr, NoSpirv},
      {"math.ipowi", Integers, 2, guardExponent, nullptr, NoSpirv},
      {"math.absf", Floats, 1},
      {"math.ceil", Floats, 1},
      {"math.floor", Floats, 1},
      {"math.round", Floats, 1, nullptr, nullptr, SpirvOnWords},
      {"math.roundeven", Floats, 1},
      {"math.trunc", Floats, 1, nullptr, nullptr, NoSpirv},
      {"math.copysign", Floats, 2, guardSign, nullptr, SpirvOnWords},
      {"math.fma", Floats, 3, nullptr, nullptr, Inexact},
      {"math.clampf", Floats, 3, guardBounds, nullptr, NoSpirv | Loose, writeClamp, 22},
      {"math.atan2", Floats, 2, guardWithin<0, 8>, nullptr, NoSpirv | Inexact},
      {"math.powf", Floats, 2, guardWithin<0, 8>, nullptr, Inexact},
      {"math.fpowi", Floats, 1, guardWithin<-8, 12>, nullptr, NoSpirv | Inexact, writeIntegerPower},
      {"math.sincos", Floats, 1, guardWithin<-3, 3>, nullptr, NoSpirv | Inexact, writeTwoAlike, 22},
      classification("math.isfinite"),
      classification("math.isinf"),
      classification("math.isnan"),
      classification("math.isnormal", NoSpirv),
      approximate("math.acos", guardWithin<-1, 1>, 0, 21),
      approximate("math.acosh", guardWithin<1, 64>, 0, 21),
      approximate("math.asin", guardWithin<-1, 1>, 0, 21),
      approximate("math.asinh", guardWithin<-8, 8>, 0, 21),
      approximate("math.atan", guardWithin<-64, 64>),
      approximate("math.atanh", guardWithin<-1, 1>, 0, 21),
      approximate("math.cbrt", guardWithin<-64, 64>, NoSpirv),
      approximate("math.cos", guardWithin<-3, 3>),
      approximate("math.cosh", guardWithin<-8, 8>, 0, 21),
      approximate("math.erf", guardWithin<-4, 4>, NoSpirv),
      approximate("math.erfc", guardWithin<-4, 4>, NoSpirv, 21),
      approximate("math.exp", guardWithin<-8, 8>),
      approximate("math.exp2", guardWithin<-8, 8>, NoSpirv),
      approximate("math.expm1", guardWithin<-8, 8>),
      approximate("math.log", guardWithin<0, 1024>),
      approximate("math.log10", guardWithin<0, 1024>, 0, 20),
      approximate("math.log1p", guardWithin<-1, 1024>),
      approximate("math.log2", guardWithin<0, 1024>, 0, 20),
      approximate("math.rsqrt", guardWithin<0, 1024>),
      approximate("math.sin", guardWithin<-3, 3>),
      approximate("math.sinh", guardWithin<-8, 8>, 0, 21),
      approximate("math.sqrt", guardWithin<0, 1024>),
      approximate("math.tan", guardWithin<-1, 1>, 0, 21),
      approximate("math.tanh", guardWithin<-8, 8>),
  };
  // clang-format on
  return rows;
}

} // namespace phifuzz::gen
