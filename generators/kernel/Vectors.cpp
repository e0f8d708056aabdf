#include "generators/kernel/Body.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::kernel {
namespace {

/// The most lanes that a SPIR-V vector has.
constexpr unsigned maxLanes = 4;

Value insert(Body &body, const Value &vector, StringRef position) {
  Value scalar = body.builder.pick(vector.type.element());
  return {body.out.define("vector.insert ", scalar.name, ", ", vector.name, '[',
                          position, "] : ", scalar.type.str(), " into ",
                          vector.type.str()),
          vector.type};
}

Value extract(Body &body, const Value &vector, StringRef position) {
  Type element = vector.type.element();
  return {body.out.define("vector.extract ", vector.name, '[', position,
                          "] : ", element.str(), " from ", vector.type.str()),
          element};
}

std::string drawPosition(Body &body, StringRef op, Type type) {
  if (body.draw(35, cat(op, "/dynamic")))
    return body.builder.pickBelow(indexType, type.lanes).name;
  return cat(body.choices.below(type.lanes));
}

/// A vector that holds only `scalar`, perhaps by way of one of rank 0.
Value emitOneLane(Body &body, const Value &scalar) {
  Type type = scalar.type.withLanes(1);
  if (!body.draw(50, "vector.shape_cast/rank-0"))
    return body.builder.cast("vector.broadcast", scalar, type);
  std::string pointType = cat("vector<", scalar.type.str(), '>');
  std::string point = body.out.define("vector.broadcast", typedOperands(scalar),
                                      " to ", pointType);
  return {body.out.define("vector.shape_cast ", point, " : ", pointType, " to ",
                          type.str()),
          type};
}

void emitBroadcast(Body &body, Type type) {
  Builder &builder = body.builder;
  Value source = builder.pick(type.element());
  if (body.draw(25, "vector.broadcast/one-lane"))
    source = emitOneLane(body, source);
  builder.add(builder.cast("vector.broadcast", source, type));
}

void emitFromElements(Body &body, Type type) {
  std::vector<Value> elements =
      pickValues(body, std::vector(type.lanes, type.element()));
  body.builder.add({body.out.define("vector.from_elements ",
                                    joinNames(elements), " : ", type.str()),
                    type});
}

void emitToElements(Body &body, Type type) {
  Value vector = body.builder.pick(type);
  std::vector<Value> elements =
      nameValues(body, std::vector(type.lanes, type.element()));
  body.out.line(assignTo(elements), "vector.to_elements",
                typedOperands(vector));
  addAll(body, elements);
  if (body.choices.percent(70) &&
      body.builder.takeHelpers({"vector.from_elements"}, type))
    emitFromElements(body, type);
}

void emitInsert(Body &body, Type type) {
  Value vector = body.builder.pick(type);
  if (body.choices.percent(70)) {
    vector = insert(body, vector, drawPosition(body, "vector.insert", type));
  } else {
    // A chain that sets every lane can become one op.
    for (unsigned lane = 0; lane < type.lanes; ++lane)
      vector = insert(body, vector, cat(lane));
  }
  body.builder.add(vector);
}

void emitExtract(Body &body, Type type) {
  Value vector = body.builder.pick(type);
  body.builder.add(
      extract(body, vector, drawPosition(body, "vector.extract", type)));
}

void emitShuffleLanes(Body &body, Type type) {
  std::vector<Value> sources = pickValues(body, {type, type});
  if (body.draw(25, "vector.shuffle/one-lane"))
    sources[body.choices.below(2)] =
        emitOneLane(body, body.builder.pick(type.element()));
  Type result = body.choices.percent(75)
                    ? type
                    : type.withLanes(body.choices.between(1, maxLanes));
  std::vector<std::string> mask;
  mask.reserve(result.lanes);
  for (unsigned lane = 0; lane < result.lanes; ++lane)
    mask.push_back(
        cat(body.choices.below(sources[0].type.lanes + sources[1].type.lanes)));
  bool hasPoison =
      result.lanes > 1 && body.draw(25, "vector.shuffle/poison-lane");
  if (hasPoison)
    mask.back() = "-1";
  Value shuffled{body.out.define("vector.shuffle ", joinNames(sources), " [",
                                 llvm::join(mask, ", "),
                                 "] : ", joinTypes(sources)),
                 result};
  body.builder.add(hasPoison ? extract(body, shuffled, "0") : shuffled);
}

/// Splits even lanes from odd ones, and weaves them together the other way.
void emitInterleave(Body &body, Type type) {
  if (type.lanes % 2 || !body.builder.take("vector.deinterleave", type))
    return;
  Value vector = body.builder.pick(type);
  Type half = type.withLanes(type.lanes / 2);
  std::vector<Value> halves = nameValues(body, {half, half});
  body.out.line(assignTo(halves), "vector.deinterleave", typedOperands(vector),
                " -> ", half.str());
  body.choices.shuffle(halves);
  body.builder.add({body.out.define("vector.interleave ", joinNames(halves),
                                    " : ", half.str(), " -> ", type.str()),
                    type});
}

/// Copies some lanes of one vector into another.
void emitSlice(Body &body, Type type) {
  if (!body.builder.take("vector.extract_strided_slice", type))
    return;
  std::vector<Value> vectors = pickValues(body, {type, type});
  Type part = type.withLanes(body.choices.between(1, type.lanes));
  auto drawOffset = [&] {
    return body.choices.below(type.lanes - part.lanes + 1);
  };
  std::string slice =
      body.out.define("vector.extract_strided_slice ", vectors[0].name,
                      " {offsets = [", drawOffset(), "], sizes = [", part.lanes,
                      "], strides = [1]} : ", type.str(), " to ", part.str());
  body.builder.add({body.out.define("vector.insert_strided_slice ", slice, ", ",
                                    vectors[1].name, " {offsets = [",
                                    drawOffset(), "], strides = [1]} : ",
                                    part.str(), " into ", type.str()),
                    type});
}

/// To another type of the palette, with as many lanes as hold the same bits.
void emitBitcast(Body &body, Type type) {
  Type element = body.builder.pickType().element();
  unsigned bits = type.lanes * type.width;
  auto hasBytes = [&](Type scalar) {
    return !scalar.isIndex() && scalar.width % 8 == 0 &&
           !body.plan.palette.emulates(scalar);
  };
  // Not from floats, since the bits of a NaN are not defined.
  if (!type.isInteger() || !hasBytes(type) || !hasBytes(element) ||
      bits % element.width || bits / element.width > maxLanes)
    return;
  body.builder.add(body.builder.cast("vector.bitcast", body.builder.pick(type),
                                     element.withLanes(bits / element.width)));
}

/// A way for `op` to reduce `type`, if this case may use it.
std::optional<Reduction> takeReduction(Body &body, StringRef op, Type type) {
  Reduction reduction = drawReduction(body, type);
  // A sum of `index` might not fit 32 bits.
  if (type.isIndex() || !body.choices.takeCommon(cat(op, '/', reduction.kind)))
    return std::nullopt;
  return reduction;
}

void emitReduction(Body &body, Type type) {
  std::optional<Reduction> reduction =
      takeReduction(body, "vector.reduction", type);
  if (!reduction || (type.lanes == 1 && body.plan.isLowered()))
    return;
  std::vector<Value> operands = {body.builder.pick(type)};
  // A sum of products is lowered as a dot product.
  StringRef multiply = type.isFloat() ? "arith.mulf" : "arith.muli";
  if (reduction->kind == "add" && body.choices.percent(40) &&
      body.builder.takeHelpers(multiply, type))
    operands[0] =
        body.builder.apply(multiply, {operands[0], body.builder.pick(type)});
  if (body.choices.percent(50))
    operands.push_back(body.builder.pick(type.element()));
  addReduced(body, *reduction,
             {body.out.define("vector.reduction <", reduction->kind, ">, ",
                              joinNames(operands), " : ", type.str(), " into ",
                              type.element().str()),
              type.element()});
}

void emitFma(Body &body, Type type) {
  if (type.isFloat() && body.plan.palette.inexactOps)
    body.builder.addTerminal(
        body.builder.apply("vector.fma", pickValues(body, {type, type, type})));
}

void emitStep(Body &body, Type type) {
  if (type.isIndex())
    body.builder.add({body.out.define("vector.step : ", type.str()), type});
}

/// Makes a matrix of two vectors, and reduces its columns.
void emitMultiReduction(Body &body, Type type) {
  std::optional<Reduction> reduction =
      takeReduction(body, "vector.multi_reduction", type);
  if (!reduction)
    return;
  std::vector<Value> vectors = pickValues(body, {type, type, type});
  std::string matrixType = matrixOf(2, type);
  std::string matrix = body.out.define(
      "vector.broadcast", typedOperands(vectors[0]), " to ", matrixType);
  matrix = body.out.define("vector.insert ", vectors[1].name, ", ", matrix, '[',
                           body.choices.below(2), "] : ", type.str(), " into ",
                           matrixType);
  StringRef op =
      body.choices.pick({"", "vector.transpose", "vector.shape_cast"});
  bool turned = !op.empty() && body.choices.take(op);
  if (turned) {
    std::string from =
        std::exchange(matrixType, matrixOf(type.lanes, type.withLanes(2)));
    matrix = body.out.define(op, ' ', matrix,
                             op == "vector.transpose" ? ", [1, 0] : " : " : ",
                             from, " to ", matrixType);
  }
  addReduced(body, *reduction,
             {body.out.define("vector.multi_reduction <", reduction->kind,
                              ">, ", matrix, ", ", vectors[2].name,
                              turned ? " [1] : " : " [0] : ", matrixType,
                              " to ", type.str()),
              type});
}

constexpr VectorRow vectorRows[] = {
    {"vector.broadcast", emitBroadcast},
    {"vector.from_elements", emitFromElements, 20},
    {"vector.to_elements", emitToElements, 21},
    {"vector.insert", emitInsert},
    {"vector.extract", emitExtract},
    {"vector.shuffle", emitShuffleLanes},
    {"vector.interleave", emitInterleave, 19},
    {"vector.insert_strided_slice", emitSlice},
    {"vector.bitcast", emitBitcast},
    {"vector.reduction", emitReduction},
    {"vector.fma", emitFma},
    {"vector.step", emitStep, 20},
    {"vector.multi_reduction", emitMultiReduction, 0, false},
};

} // namespace

Reduction drawReduction(Body &body, Type type) {
  if (type.isFloat() && body.plan.palette.inexactOps &&
      body.choices.percent(60))
    return {body.choices.pick({"add", "add", "mul", "minnumf", "maxnumf"}),
            false};
  if (type.isFloat())
    return {body.choices.pick({"minimumf", "maximumf"})};
  // These have no lowering to SPIR-V.
  if (!body.plan.isLowered() && body.choices.percent(35))
    return {body.choices.pick({"and", "or", "xor"})};
  return {
      body.choices.pick({"add", "mul", "minsi", "maxsi", "minui", "maxui"})};
}

void addReduced(Body &body, Reduction reduction, const Value &result) {
  if (reduction.isExact)
    body.builder.add(result);
  else
    body.builder.addTerminal(result);
}

std::string matrixOf(unsigned rows, Type row) {
  return cat("vector<", rows, 'x', row.lanes, 'x', row.element().str(), '>');
}

void emitVectorOp(Body &body) {
  Type type = body.builder.pickType();
  const VectorRow &row =
      body.choices.pick(body.choices.percent(75) ? llvm::ArrayRef(vectorRows)
                                                 : vectorAccessRows());
  if (type.isVector() && row.since <= body.plan.palette.release &&
      (row.lowers || !body.plan.isLowered()) &&
      body.builder.take(row.name, type))
    row.emit(body, type);
}

Value buildVector(Body &body, Type type) {
  Value vector = body.builder.randomConstant(type);
  if (body.builder.takeHelpers({"vector.insert"}, type))
    for (unsigned lane = 0; lane < type.lanes; ++lane)
      if (body.choices.percent(70))
        vector = insert(body, vector, cat(lane));
  return vector;
}

Value extractLane(Body &body, const Value &vector, unsigned lane) {
  return extract(body, vector, cat(lane));
}

std::vector<std::string> vectorOpNames() {
  std::vector<std::string> names = {
      "vector.deinterleave", "vector.extract_strided_slice",
      "vector.transpose",    "vector.shape_cast",
      "vector.create_mask",  "vector.constant_mask"};
  for (const VectorRow &row : llvm::concat<const VectorRow>(
           llvm::ArrayRef(vectorRows), vectorAccessRows()))
    names.push_back(row.name.str());
  return names;
}

} // namespace phifuzz::gen::kernel
