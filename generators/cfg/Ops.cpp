#include "generators/cfg/Ops.h"

#include "generators/cfg/Operands.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::cfg {
namespace {

/// The types of an op's main operand.
struct Domain {
  std::vector<Type> elements;
  /// 0 stands for a scalar.
  std::vector<unsigned> lanes = {0, 0, 0, 0, 0, 0, 2, 3, 4};
};

/// One op about to be written.
struct Draft {
  Body &body;
  StringRef name;
  Type type;

  /// Draws the operands from left to right.
  template <Operand... Operands>
  std::vector<Value> draw() const {
    return {Operands(body, type)...};
  }
};

/// Writes the op. It returns no value if it observed the result by itself.
using Form = std::optional<Value> (*)(const Draft &);

struct Row {
  StringRef name;
  const Domain &domain;
  Form form;
  /// Ops that have folders come up more often.
  unsigned weight = 1;
  /// A release that has the op, where the oldest supported one does not.
  unsigned since = 0;
};

} // namespace

using Result = std::optional<Value>;

static Result observed(const Draft &op, const Value &value) {
  op.body.observe(value);
  return std::nullopt;
}

/// For a result that a device has some freedom in.
template <Form Inner>
static Result loose(const Draft &op) {
  return observed(op, *Inner(op));
}

template <Operand... Operands>
static Result plain(const Draft &op) {
  return op.body.apply(op.name, op.draw<Operands...>());
}

template <Operand... Operands>
static Result test(const Draft &op) {
  return op.body.compare(op.name, op.draw<Operands...>());
}

static Result floatArithmetic(const Draft &op) {
  std::vector<Value> operands = op.draw<any, any>();
  bool decorate = op.body.choices.percent(30) &&
                  op.body.choices.take("decoration/no_contraction");
  return op.body.op(op.type, op.name, ' ', namesOf(operands),
                    decorate ? " {no_contraction} : " : " : ", op.type.str());
}

static Result shift(const Draft &op) {
  std::vector<Value> operands = op.draw<any, shiftAmount>();
  return op.body.op(op.type, op.name, ' ', namesOf(operands), " : ",
                    typesOf(operands));
}

template <Operand... Operands>
static Result bitField(const Draft &op) {
  std::vector<Value> operands = op.draw<Operands...>();
  Value offset = op.body.masked(15);
  Value count = op.body.masked(15);
  return op.body.op(op.type, op.name, ' ', namesOf(operands), ", ",
                    namesOf({offset, count}), " : ", op.type.str(),
                    ", i32, i32");
}

/// Observes the first member of a struct that an op made, and gives the second.
static Value splitPair(const Draft &op, StringRef text, Type second) {
  std::string type =
      cat("!spirv.struct<(", op.type.str(), ", ", second.str(), ")>");
  std::string pair = op.body.code.define("spirv.", op.name, ' ', text, type);
  auto member = [&](Type memberType, unsigned index) {
    return op.body.op(memberType, "CompositeExtract ", pair, '[', index,
                      " : i32] : ", type);
  };
  op.body.observe(member(op.type, 0));
  return member(second, 1);
}

static Result extended(const Draft &op) {
  return splitPair(op, namesOf(op.draw<any, any>()) + " : ", op.type);
}

static Result splitFloat(const Draft &op) {
  return splitPair(
      op, cat(finite(op.body, op.type).name, " : ", op.type.str(), " -> "),
      op.type.withElement(i32));
}

/// The bounds must be in order: `GL.SClamp` gets its upper from `GL.SMax`.
template <Operand Source>
static Result clamp(const Draft &op) {
  std::vector<Value> operands = op.draw<Source, Source, Source>();
  operands[2] = op.body.apply(cat(op.name.drop_back(strlen("Clamp")), "Max"),
                              {operands[1], operands[2]});
  return op.body.apply(op.name, operands);
}

static Result select(const Draft &op) {
  Value condition = op.body.any(op.type.withElement(i1));
  std::vector<Value> arms = op.draw<any, any>();
  return op.body.select(condition, arms[0], arms[1]);
}

/// A cast to one of `targets`, if this case has one that differs.
static Result castTo(const Draft &op, Operand source,
                     std::initializer_list<Type> targets) {
  Type target = op.body.choices.pick(targets);
  if (target == op.type || !op.body.shader.allows(target))
    return std::nullopt;
  Value result = op.body.convert(op.name, source(op.body, op.type), target);
  if (op.type.isFloat() && !target.isFloat())
    return observed(op, result);
  return result;
}

template <Operand Source>
static Result toInteger(const Draft &op) {
  unsigned lanes = op.type.lanes;
  return castTo(op, Source,
                {i8.withLanes(lanes), i16.withLanes(lanes),
                 i32.withLanes(lanes), i64.withLanes(lanes)});
}

static Result toFloat(const Draft &op) {
  unsigned lanes = op.type.lanes;
  return castTo(op, any,
                {f16.withLanes(lanes), f32.withLanes(lanes),
                 f32.withLanes(lanes), f64.withLanes(lanes)});
}

static Result bitcast(const Draft &op) {
  // The bits of a NaN are a device's own affair.
  Operand source = op.type.isFloat() ? finite : any;
  if (op.type.width * std::max(op.type.lanes, 1u) == 64)
    return castTo(op, source, {i64, f64, i32.withLanes(2), i16.withLanes(4)});
  if (op.type.width * std::max(op.type.lanes, 1u) == 32)
    return castTo(op, source, {i32, f32, i16.withLanes(2), i8.withLanes(4)});
  return std::nullopt;
}

/// `op %a, %b : types -> result`, where `typed` operands have their type shown.
static Value arrow(const Draft &op, llvm::ArrayRef<Value> operands,
                   size_t typed, Type result) {
  return op.body.op(result, op.name, ' ', namesOf(operands), " : ",
                    typesOf(operands.take_front(typed)), " -> ", result.str());
}

template <size_t Typed, Operand... Operands>
static Result measure(const Draft &op) {
  return observed(op,
                  arrow(op, op.draw<Operands...>(), Typed, op.type.element()));
}

static Result pack(const Draft &op) {
  return observed(op, arrow(op, op.draw<within<-1, 1>>(), 1, i32));
}

template <unsigned Lanes>
static Result unpack(const Draft &op) {
  Type result = f32.withLanes(Lanes);
  if (!op.body.shader.allows(result))
    return std::nullopt;
  return observed(op, arrow(op, op.draw<any>(), 1, result));
}

/// `op %a : type, %b : type -> type`.
static Value eachTyped(const Draft &op, llvm::ArrayRef<Value> operands) {
  return op.body.op(op.type, op.name, ' ', declarationsOf(operands), " -> ",
                    op.type.str());
}

static Result mix(const Draft &op) {
  return eachTyped(op, op.draw<finite, finite, within<0, 1>>());
}

static Result scaleByPower(const Draft &op) {
  Value value = finite(op.body, op.type);
  Value exponent =
      op.body.number(op.body.choices.between(-4, 4), op.type.withElement(i32));
  return eachTyped(op, {value, exponent});
}

static Result scaleVector(const Draft &op) {
  Value vector = op.body.any(op.type);
  std::vector<Value> operands = {vector, op.body.any(op.type.element())};
  return op.body.op(op.type, op.name, ' ', namesOf(operands), " : (",
                    typesOf(operands), ") -> ", op.type.str());
}

/// An index that stays within a vector.
static Value laneIndex(const Draft &op) {
  return op.body.masked(op.type.lanes == 4 ? 3 : 1);
}

static Result extractLane(const Draft &op) {
  Value vector = op.body.any(op.type);
  Value index = laneIndex(op);
  return op.body.op(op.type.element(), op.name, ' ', vector.name, '[',
                    index.name, "] : ", typesOf({vector, index}));
}

static Result insertLane(const Draft &op) {
  Value lane = op.body.any(op.type.element());
  Value vector = op.body.any(op.type);
  Value index = laneIndex(op);
  return op.body.op(op.type, op.name, ' ', namesOf({lane, vector}), '[',
                    index.name, "] : ", typesOf({vector, index}));
}

static Result shuffle(const Draft &op) {
  Choices &choices = op.body.choices;
  Value first = op.body.any(op.type);
  Value second = op.body.any(op.type.withLanes(choices.between(2, 4)));
  std::vector<std::string> lanes(choices.between(2, 4));
  for (std::string &lane : lanes)
    lane = cat(choices.below(first.type.lanes + second.type.lanes), " : i32");
  std::string name = cat(op.name, " [", llvm::join(lanes, ", "), ']');
  return arrow({op.body, name, op.type}, {first, second}, 2,
               op.type.withLanes(lanes.size()));
}

/// Updates an element of the output, and gives what it held.
template <unsigned Semantics, Operand... Operands>
static Result atomic(const Draft &op) {
  std::vector<Value> operands = op.draw<Operands...>();
  operands.insert(operands.begin(), {op.body.freshElement(), i32});
  std::string options = op.body.choices.pick({" <Device>", " <Workgroup>"});
  for (unsigned i = 0; i < Semantics; ++i)
    options += " <None>";
  return observed(op, op.body.op(i32, op.name, options, ' ', namesOf(operands),
                                 " : ", pointerType("i32", "StorageBuffer")));
}

// A shader has one invocation, so no group op depends on the subgroup's size.
template <typename... Parts>
static Result inSubgroup(const Draft &op, StringRef capability, Type result,
                         const Parts &...parts) {
  op.body.shader.require("GroupNonUniform");
  op.body.shader.require(capability);
  return op.body.op(result, op.name, " <Subgroup> ", parts...);
}

template <Operand Source>
static Result reduce(const Draft &op) {
  Value value = Source(op.body, op.type);
  StringRef kind = op.body.choices.pick(
      {"<Reduce> ", "<InclusiveScan> ", "<ExclusiveScan> "});
  if (kind != "<Reduce> " &&
      !op.body.choices.take(cat("spirv.", op.name, "/scan")))
    kind = "<Reduce> ";
  return inSubgroup(op, "GroupNonUniformArithmetic", op.type, kind, value.name,
                    " : ", op.type.str(), " -> ", op.type.str());
}

static Result fromOwnLane(const Draft &op) {
  Value value = op.body.any(op.type);
  std::vector<Value> operands = {value, op.body.number(0)};
  return inSubgroup(op,
                    op.name.ends_with("Xor") ? "GroupNonUniformShuffle"
                                             : "GroupNonUniformShuffleRelative",
                    op.type, namesOf(operands), " : ", typesOf(operands));
}

static Result vote(const Draft &op) {
  Value value = op.body.any(op.type);
  return inSubgroup(op, "GroupNonUniformVote", i1, value.name, " : ",
                    op.type.str(), op.type == i1 ? "" : ", i1");
}

static Result elect(const Draft &op) {
  return inSubgroup(op, "GroupNonUniform", i1, ": i1");
}

static llvm::ArrayRef<Row> rows() {
  static const std::vector<unsigned> scalar = {0};
  static const std::vector<unsigned> vector = {2, 3, 4};
  static const Domain bools{{i1}};
  static const Domain ints{{i32, i32, i32, i32, i8, i16, i64}};
  static const Domain floats{{f32, f32, f32, f16, f64}};
  static const Domain numbers{{i32, i32, i8, i16, i64, f16, f32, f64}};
  static const Domain values{{i1, i32, i32, i8, i16, i64, f16, f32, f64}};
  // Vulkan has bit counts and fields on 32 bits only, and GLSL has no
  // transcendental function on f64.
  static const Domain words{{i32}};
  static const Domain singles{{f32}};
  static const Domain oneBool{{i1}, scalar};
  static const Domain oneWord{{i32}, scalar};
  static const Domain oneSingle{{f32}, scalar};
  static const Domain vectors{values.elements, vector};
  static const Domain singleVectors{{f32}, vector};
  static const Domain twoSingles{{f32}, {2}};
  static const Domain threeSingles{{f32}, {3}};
  static const Domain fourSingles{{f32}, {4}};

  constexpr Form floatTest = loose<test<any, any>>;
  constexpr Form anywhere = loose<plain<within<-2, 2>>>;
  constexpr Form fromOne = loose<plain<within<1, 17>>>;
  constexpr Form nearZero = loose<plain<within<0, 1>>>;

  static const Row table[] = {
      {"IAdd", ints, plain<any, any>, 4},
      {"ISub", ints, plain<any, any>, 4},
      {"IMul", ints, plain<any, any>, 4},
      {"SDiv", ints, plain<any, signedDivisor>, 4},
      {"UDiv", ints, plain<any, nonZero>, 4},
      {"SMod", ints, plain<nonNegative, positive>, 3},
      {"SRem", ints, plain<nonNegative, positive>, 3},
      {"UMod", ints, plain<any, nonZero>, 6},
      {"SNegate", ints, plain<any>, 3},
      {"IAddCarry", ints, extended, 3},
      {"ISubBorrow", ints, extended, 2},
      {"SMulExtended", ints, extended, 3},
      {"UMulExtended", ints, extended, 3},

      {"BitwiseAnd", ints, plain<any, any>, 3},
      {"BitwiseOr", ints, plain<any, any>, 3},
      {"BitwiseXor", ints, plain<any, any>, 3},
      {"Not", ints, plain<any>, 3},
      {"ShiftLeftLogical", ints, shift, 4},
      {"ShiftRightLogical", ints, shift, 4},
      {"ShiftRightArithmetic", ints, shift, 4},
      {"BitCount", words, plain<any>},
      {"BitReverse", words, plain<any>},
      {"BitFieldInsert", words, bitField<any, any>},
      {"BitFieldSExtract", words, bitField<any>},
      {"BitFieldUExtract", words, bitField<any>},

      {"IEqual", ints, test<any, any>, 2},
      {"INotEqual", ints, test<any, any>, 2},
      {"SLessThan", ints, test<any, any>, 2},
      {"SLessThanEqual", ints, test<any, any>, 2},
      {"SGreaterThan", ints, test<any, any>, 2},
      {"SGreaterThanEqual", ints, test<any, any>, 2},
      {"ULessThan", ints, test<any, any>, 2},
      {"ULessThanEqual", ints, test<any, any>, 2},
      {"UGreaterThan", ints, test<any, any>, 2},
      {"UGreaterThanEqual", ints, test<any, any>, 2},
      {"LogicalAnd", bools, plain<any, any>, 2},
      {"LogicalOr", bools, plain<any, any>, 2},
      {"LogicalEqual", bools, plain<any, any>, 2},
      {"LogicalNotEqual", bools, plain<any, any>, 2},
      {"LogicalNot", bools, plain<any>, 4},
      {"Select", values, select, 4},

      {"SConvert", ints, toInteger<any>, 3},
      {"UConvert", ints, toInteger<any>, 3},
      {"ConvertSToF", ints, toFloat},
      {"ConvertUToF", ints, toFloat},
      {"ConvertFToS", floats, toInteger<within<-64, 64>>},
      {"ConvertFToU", floats, toInteger<within<0, 16>>},
      {"FConvert", floats, toFloat},
      {"Bitcast", numbers, bitcast, 6},

      {"FAdd", floats, floatArithmetic, 2},
      {"FSub", floats, floatArithmetic, 2},
      {"FMul", floats, floatArithmetic, 2},
      {"FNegate", floats, plain<any>},
      {"FDiv", floats, loose<plain<any, within<1, 17>>>},
      {"FRem", floats, loose<plain<finite, within<1, 5>>>},
      {"FMod", floats, loose<plain<finite, within<1, 5>>>},
      {"Dot", singleVectors, measure<1, finite, finite>},
      {"VectorTimesScalar", singleVectors, scaleVector},
      {"FOrdEqual", floats, floatTest},
      {"FOrdNotEqual", floats, floatTest},
      {"FOrdLessThan", floats, floatTest},
      {"FOrdLessThanEqual", floats, floatTest},
      {"FOrdGreaterThan", floats, floatTest},
      {"FOrdGreaterThanEqual", floats, floatTest},
      {"FUnordEqual", floats, floatTest},
      {"FUnordNotEqual", floats, floatTest},
      {"FUnordLessThan", floats, floatTest},
      {"FUnordLessThanEqual", floats, floatTest},
      {"FUnordGreaterThan", floats, floatTest},
      {"FUnordGreaterThanEqual", floats, floatTest},
      {"IsNan", floats, loose<test<any>>},
      {"IsInf", floats, loose<test<any>>},

      {"GL.SAbs", ints, plain<any>},
      {"GL.SSign", ints, plain<any>},
      {"GL.SMin", ints, plain<any, any>},
      {"GL.SMax", ints, plain<any, any>},
      {"GL.UMin", ints, plain<any, any>},
      {"GL.UMax", ints, plain<any, any>},
      {"GL.SClamp", ints, clamp<any>},
      {"GL.UClamp", ints, clamp<any>},
      {"GL.FindILsb", words, plain<any>, 1, 22},
      {"GL.FindSMsb", words, plain<any>, 1, 22},
      {"GL.FindUMsb", words, plain<any>},

      {"GL.FAbs", floats, plain<any>},
      {"GL.Floor", floats, plain<any>},
      {"GL.Ceil", floats, plain<any>},
      {"GL.RoundEven", floats, plain<any>},
      {"GL.Round", floats, loose<plain<finite>>},
      {"GL.FSign", floats, loose<plain<finite>>},
      {"GL.Fract", floats, loose<plain<finite>>, 1, 22},
      {"GL.FMin", floats, plain<finite, finite>},
      {"GL.FMax", floats, plain<finite, finite>},
      {"GL.FClamp", floats, clamp<finite>},
      {"GL.Fma", floats, loose<plain<finite, finite, finite>>},
      {"GL.FMix", singles, loose<mix>},
      {"GL.Ldexp", singles, loose<scaleByPower>},
      {"GL.FrexpStruct", singles, loose<splitFloat>},
      {"GL.Sqrt", floats, fromOne},
      {"GL.InverseSqrt", floats, fromOne},
      {"GL.Exp", singles, anywhere},
      {"GL.Exp2", singles, anywhere, 1, 22},
      {"GL.Log", singles, fromOne},
      {"GL.Log2", singles, fromOne, 1, 22},
      {"GL.Pow", singles, loose<plain<within<1, 5>, within<-2, 2>>>},
      {"GL.Sin", singles, anywhere},
      {"GL.Cos", singles, anywhere},
      {"GL.Tan", singles, nearZero},
      {"GL.Asin", singles, nearZero},
      {"GL.Acos", singles, nearZero},
      {"GL.Atan", singles, anywhere},
      {"GL.Sinh", singles, anywhere},
      {"GL.Cosh", singles, anywhere},
      {"GL.Tanh", singles, anywhere},
      {"GL.Asinh", singles, anywhere, 1, 22},
      {"GL.Acosh", singles, fromOne, 1, 22},
      {"GL.Atanh", singles, nearZero, 1, 22},
      {"GL.Length", singles, measure<1, finite>, 1, 22},
      {"GL.Distance", singles, measure<2, finite, finite>, 1, 22},
      {"GL.Normalize", singles, fromOne, 1, 22},
      {"GL.Reflect", singles, loose<plain<finite, finite>>, 1, 22},
      {"GL.Cross", threeSingles, loose<plain<finite, finite>>, 1, 22},
      {"GL.PackHalf2x16", twoSingles, pack, 1, 22},
      {"GL.PackSnorm4x8", fourSingles, pack, 1, 22},
      {"GL.UnpackHalf2x16", oneWord, unpack<2>, 1, 22},
      {"GL.UnpackSnorm4x8", oneWord, unpack<4>, 1, 22},

      {"VectorExtractDynamic", vectors, extractLane, 2},
      {"VectorInsertDynamic", vectors, insertLane, 2},
      {"VectorShuffle", vectors, shuffle, 3},

      {"AtomicIAdd", oneWord, atomic<1, any>},
      {"AtomicISub", oneWord, atomic<1, any>},
      {"AtomicIIncrement", oneWord, atomic<1>},
      {"AtomicIDecrement", oneWord, atomic<1>},
      {"AtomicAnd", oneWord, atomic<1, any>},
      {"AtomicOr", oneWord, atomic<1, any>},
      {"AtomicXor", oneWord, atomic<1, any>},
      {"AtomicSMin", oneWord, atomic<1, any>},
      {"AtomicSMax", oneWord, atomic<1, any>},
      {"AtomicUMin", oneWord, atomic<1, any>},
      {"AtomicUMax", oneWord, atomic<1, any>},
      {"AtomicExchange", oneWord, atomic<1, any>},
      {"AtomicCompareExchange", oneWord, atomic<2, any, any>},

      {"GroupNonUniformIAdd", oneWord, loose<reduce<any>>},
      {"GroupNonUniformIMul", oneWord, loose<reduce<any>>},
      {"GroupNonUniformSMin", oneWord, loose<reduce<any>>},
      {"GroupNonUniformSMax", oneWord, loose<reduce<any>>},
      {"GroupNonUniformUMin", oneWord, loose<reduce<any>>},
      {"GroupNonUniformUMax", oneWord, loose<reduce<any>>},
      {"GroupNonUniformBitwiseAnd", oneWord, loose<reduce<any>>},
      {"GroupNonUniformBitwiseOr", oneWord, loose<reduce<any>>},
      {"GroupNonUniformBitwiseXor", oneWord, loose<reduce<any>>},
      {"GroupNonUniformLogicalAnd", oneBool, loose<reduce<any>>},
      {"GroupNonUniformLogicalOr", oneBool, loose<reduce<any>>},
      {"GroupNonUniformLogicalXor", oneBool, loose<reduce<any>>},
      {"GroupNonUniformFAdd", oneSingle, loose<reduce<finite>>},
      {"GroupNonUniformFMul", oneSingle, loose<reduce<finite>>},
      {"GroupNonUniformFMin", oneSingle, loose<reduce<finite>>},
      {"GroupNonUniformFMax", oneSingle, loose<reduce<finite>>},
      {"GroupNonUniformShuffleXor", oneWord, loose<fromOwnLane>},
      {"GroupNonUniformShuffleUp", oneWord, loose<fromOwnLane>},
      {"GroupNonUniformShuffleDown", oneWord, loose<fromOwnLane>},
      {"GroupNonUniformAll", oneBool, loose<vote>, 1, 22},
      {"GroupNonUniformAny", oneBool, loose<vote>, 1, 22},
      {"GroupNonUniformAllEqual", oneWord, loose<vote>, 1, 22},
      {"GroupNonUniformElect", oneBool, loose<elect>},
  };
  return table;
}

static const Row &drawRow(Choices &choices) {
  static const std::vector<const Row *> tickets = [] {
    std::vector<const Row *> all;
    for (const Row &row : rows())
      all.insert(all.end(), row.weight, &row);
    return all;
  }();
  return *choices.pick(tickets);
}

/// A type of the row's that this case may use with it. It prefers `latest`, so
/// that one op feeds the next.
static std::optional<Type> drawType(Body &body, const Row &row, Type latest) {
  Choices &choices = body.choices;
  Type type = latest;
  if (!llvm::is_contained(row.domain.elements, type.element()) ||
      !llvm::is_contained(row.domain.lanes, type.lanes) ||
      choices.percent(25)) {
    type = choices.pick(row.domain.elements);
    type.lanes = choices.pick(row.domain.lanes);
  }
  if (row.since > body.shader.release || !body.shader.allows(type) ||
      !choices.take(cat("spirv.", row.name, '/',
                        type.isVector() ? "vector" : type.str())))
    return std::nullopt;
  return type;
}

void writeOps(Body &body) {
  Choices &choices = body.choices;
  const Row *row = &drawRow(choices);
  Type latest = body.shader.randomType();
  int64_t left = choices.between(1, 5);
  for (unsigned attempt = 0; left && attempt < 30; ++attempt) {
    std::optional<Type> type = drawType(body, *row, latest);
    if (type) {
      body.constantShare = choices.pick({0, 30, 30, 50, 100});
      if (Result result = row->form({body, row->name, *type})) {
        body.offer(*result);
        latest = result->type;
      }
      --left;
    }
    // Many folders look for an op on its own result.
    if (!type || !choices.percent(30))
      row = &drawRow(choices);
  }
  body.constantShare = Body::usualConstantShare;
  body.flush();
}

std::vector<std::string> tabledOps() {
  std::vector<std::string> names;
  for (const Row &row : rows())
    names.push_back(cat("spirv.", row.name));
  return names;
}

} // namespace phifuzz::gen::cfg
