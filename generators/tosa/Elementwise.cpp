// The ops of tosa that work on each element, and its reductions.

#include "generators/tosa/Tosa.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::tosa {
namespace {

using namespace shaped;
using enum Shaped::Kind;

/// An operand that broadcasts to `type`, often one that folds look for.
Item partner(Program &p, Shaped type) {
  for (auto [dim, extent] : llvm::enumerate(type.shape))
    if (p.choices.percent(20)) {
      extent = 1;
      type.dynamic &= ~(p.choices.percent(70) << dim);
    }
  return !type.dynamic && p.choices.percent(25)
             ? p.splat(type, p.choices.pick({0, 1, 1, -1, 2}))
             : p.obtain(type);
}

Items pairOf(Program &p, const Item &first) {
  Items operands = {first, partner(p, first.type)};
  p.choices.shuffle(operands);
  return operands;
}

void writeUnary(Program &p) {
  Item x = p.source(Tensor, 0, 4);
  Element element = x.type.element;
  for (int64_t links = p.choices.pick({1, 1, 2}); links; --links) {
    p.use(x);
    StringRef name =
        element == boolean ? "logical_not"
        : element.isFloat()
            ? p.choices.pick({"abs", "negate", "ceil", "floor", "exp", "log",
                              "reciprocal", "rsqrt", "sin", "cos", "tanh",
                              "sigmoid", "erf", "identity"})
            : p.choices.pick({"abs", "negate", "negate", "bitwise_not", "clz",
                              "identity"});
    x = name == "negate"
            ? apply(p, name, {x, zeroPoint(p, element), zeroPoint(p, element)},
                    x.type)
            : apply(p, name, x, x.type);
  }
}

void writeBinary(Program &p) {
  Choices &choices = p.choices;
  Item x = p.source(Tensor, 0, 4);
  Element element = x.type.element;
  StringRef name =
      element == boolean
          ? choices.pick({"logical_and", "logical_or", "logical_xor"})
      : choices.percent(65)
          ? choices.pick({"add", "sub", "maximum", "minimum", "equal",
                          "greater", "greater_equal"})
      : element.isFloat()
          ? "pow"
          : choices.pick({"bitwise_and", "bitwise_or", "bitwise_xor",
                          "logical_left_shift", "logical_right_shift",
                          "arithmetic_right_shift", "intdiv"});
  if (name == "intdiv" && element != word)
    return;
  Items operands = pairOf(p, x);
  Shaped fixed = x.type.with(x.type.shape);
  if (name.ends_with("shift") || name == "intdiv")
    operands = {x, p.constant(fixed, denseOf(choices, fixed.shape, [&] {
                                return cat(name == "intdiv"
                                               ? choices.pick({1, -1, 2, -3, 7})
                                               : choices.between(
                                                     0, element.width() - 1));
                              }))};
  StringRef attributes = name.ends_with("imum") ? drawNanMode(p)
                         : name.starts_with("arithmetic")
                             ? choices.pick({"round = true", "round = false"})
                             : "";
  apply(p, name, operands,
        name == "equal" || name.starts_with("greater") ? x.type.of(boolean)
                                                       : x.type,
        attributes);
}

void writeMul(Program &p) {
  Item x = p.source(Tensor, 0, 4);
  Element element = x.type.element;
  if (element == boolean)
    return;
  Items operands = pairOf(p, x);
  operands.push_back(
      one(p, byte, element == word ? p.choices.pick({0, 0, 1, 5, 31, 40}) : 0));
  apply(p, "mul", operands, element.isFloat() ? x.type : x.type.of(word));
}

void writeSelect(Program &p) {
  Item x = p.source(Tensor, 0, 4);
  Items operands = pairOf(p, x);
  operands.insert(operands.begin(), partner(p, x.type.of(boolean)));
  apply(p, "select", operands, x.type);
}

void writeClamp(Program &p) {
  Item x = p.source(Tensor, 0, 4);
  // A model keeps to TOSA's profiles.
  if (p.plan.isModel && x.type.element == word)
    x = p.fresh(x.type.of(byte));
  Element element = x.type.element;
  for (int64_t links = element == boolean ? 0 : p.choices.between(1, 2); links;
       --links) {
    p.use(x);
    int64_t low = p.choices.pick({-128, -5, 0, 0, 3}),
            high = p.choices.pick({low, low + 4, int64_t{127}});
    std::string attributes =
        cat("min_val = ", literalOf(element, low), " : ", element.name,
            ", max_val = ", literalOf(element, high), " : ", element.name);
    StringRef mode = drawNanMode(p);
    x = apply(p, "clamp", x, x.type,
              cat(attributes, mode.empty() ? "" : ", ", mode));
  }
}

void writeCast(Program &p) {
  Item x = p.source(Tensor, 0, 4);
  for (int64_t links = p.choices.between(1, 2); links; --links) {
    p.use(x);
    Element to = p.choices.pick({boolean,
                                 byte,
                                 {"i16"},
                                 word,
                                 word,
                                 {"f16"},
                                 {"bf16"},
                                 single,
                                 single});
    x = apply(p, "cast", x, x.type.of(to));
  }
}

void writeRescale(Program &p) {
  Choices &choices = p.choices;
  Item x = p.source(Tensor, 0, 4);
  if (x.type.element.isFloat() || x.type.element == boolean)
    x = p.fresh(x.type.of(byte));
  Element to = choices.pick({byte, byte, {"i16"}, word});
  bool isWide = choices.percent(70),
       isPerChannel = x.type.rank() && !x.type.dynamic && choices.percent(40);
  bool fromUnsigned =
      x.type.element == byte && to != word && choices.percent(25);
  bool toUnsigned = !fromUnsigned && to == byte && x.type.element != word &&
                    choices.percent(25);
  Shaped list{Tensor,
              isWide ? word : Element{"i16"},
              {isPerChannel ? x.type.shape.back() : 1}};
  int64_t unit = isWide ? 30 : 14;
  Items operands = {
      x,
      p.constant(list, denseOf(choices, list.shape,
                               [&] {
                                 return cat(
                                     choices.between(1 << (unit - 1),
                                                     (int64_t{2} << unit) - 1));
                               })),
      p.constant(list.of(byte),
                 denseOf(choices, list.shape,
                         [&] { return cat(unit + choices.between(0, 8)); })),
      zeroPoint(p, x.type.element), zeroPoint(p, to)};
  auto flag = [](bool value) { return value ? "true" : "false"; };
  apply(p, "rescale", operands, x.type.of(to),
        cat("scale32 = ", flag(isWide), ", rounding_mode = ",
            isWide && choices.percent(50) ? "DOUBLE_ROUND" : "SINGLE_ROUND",
            ", per_channel = ", flag(isPerChannel), ", input_unsigned = ",
            flag(fromUnsigned), ", output_unsigned = ", flag(toUnsigned)));
}

void writeTable(Program &p) {
  Item x = p.source(Tensor, 0, 4);
  if (x.type.element != byte && x.type.element.name != "i16")
    x = p.fresh(x.type.of(byte));
  bool isSmall = x.type.element == byte;
  apply(p, "table",
        {x, p.argument({Tensor, x.type.element, {isSmall ? 256 : 513}})},
        isSmall ? x.type : x.type.of(word));
}

void writeReduction(Program &p) {
  Item x = p.source(Tensor, 1, 4);
  size_t axis = p.choices.below(x.type.rank());
  StringRef name = x.type.element == boolean
                       ? p.choices.pick({"reduce_all", "reduce_any"})
                       : p.choices.pick({"reduce_sum", "reduce_product",
                                         "reduce_max", "reduce_min", "argmax"});
  if (p.plan.isModel && !x.type.element.isFloat() &&
      (name == "reduce_product" || name == "argmax"))
    name = "reduce_sum";
  Shaped type = x.type;
  type.shape[axis] = 1;
  type.dynamic &= ~(1U << axis);
  if (name == "argmax") {
    Shape kept = iota(type.rank());
    kept.erase(kept.begin() + axis);
    type = type.select(kept).of(word);
  }
  StringRef mode =
      name.ends_with("max") || name.ends_with("min") ? drawNanMode(p) : "";
  apply(p, name, x, type,
        cat("axis = ", axis, " : i32", mode.empty() ? "" : ", ", mode));
}

} // namespace

Statements elementwiseStatements() {
  return {
      {"tosa.abs", 8, writeUnary},       {"tosa.add", 14, writeBinary},
      {"tosa.cast", 7, writeCast},       {"tosa.clamp", 5, writeClamp},
      {"tosa.mul", 6, writeMul},         {"tosa.reduce_sum", 9, writeReduction},
      {"tosa.rescale", 4, writeRescale}, {"tosa.select", 3, writeSelect},
      {"tosa.table", 1, writeTable}};
}

} // namespace phifuzz::gen::tosa
