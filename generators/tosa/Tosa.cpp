#include "generators/tosa/Tosa.h"

#include "generators/shaped/Route.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::tosa {

using namespace shaped;

Item applyWithShapes(Program &p, StringRef name, ArrayRef<Item> operands,
                     ArrayRef<Shape> shapes, Shaped result,
                     StringRef attributes) {
  std::vector<std::string> names, types;
  for (const Item &operand : operands) {
    names.push_back(operand.name);
    types.push_back(operand.type.str());
  }
  for (const Shape &shape : llvm::reverse(shapes)) {
    std::string type = cat("!tosa.shape<", shape.size(), '>');
    std::string values = shape.empty() ? "" : cat('[', commas(shape), ']');
    names.insert(names.begin() + 1,
                 p.out.define("tosa.const_shape {values = dense<", values,
                              "> : tensor<", shape.size(), "xindex>} : () -> ",
                              type));
    types.insert(types.begin() + 1, type);
  }
  // The verifier of a table wants both types alike.
  if (name != "table" && p.choices.percent(12))
    result = p.loosened(result.with(result.shape));
  return p.define(result, "tosa.", name, ' ', commas(names), " {", attributes,
                  "} : (", commas(types), ") -> ", result.str());
}

Item apply(Program &p, StringRef name, ArrayRef<Item> operands, Shaped result,
           StringRef attributes) {
  return applyWithShapes(p, name, operands, {}, std::move(result), attributes);
}

Item one(Program &p, Element element, int64_t number) {
  return p.splat({Shaped::Tensor, element, {1}}, number);
}

Item zeroPoint(Program &p, Element element) {
  return one(p, element,
             element == byte ? p.choices.pick({0, 0, 3, -128, 127}) : 0);
}

StringRef drawNanMode(Program &p) {
  return p.choices.pick({"", "", "nan_mode = IGNORE"});
}

/// Both kinds of control flow pass all that their regions use.
static void writeControl(Program &p) {
  Item value = p.source(Shaped::Tensor);
  Item result{p.out.value(), value.type}, inner{p.out.value(), value.type};
  std::string type = value.type.str();
  auto changed = [&] {
    return p.out.define(value.type.element == boolean
                            ? "tosa.logical_xor "
                            : p.choices.pick({"tosa.add ", "tosa.maximum "}),
                        inner.name, ", ", inner.name, " : (", type, ", ", type,
                        ") -> ", type);
  };
  if (p.choices.percent(50)) {
    Item condition = p.fresh({Shaped::Tensor, boolean});
    p.out.open(result.name, " = \"tosa.cond_if\"(", condition.name, ", ",
               value.name, ") ({");
    p.out.label("^bb0(", inner.typed(), "):");
    p.out.line("tosa.yield ", changed(), " : ", type);
    p.out.label("}, {");
    p.out.label("^bb0(", inner.typed(), "):");
    p.out.line("tosa.yield ", inner.typed());
    p.out.close("}) : (tensor<i1>, ", type, ") -> ", type);
  } else {
    Shaped counter{Shaped::Tensor, word};
    Item start = p.splat(counter, 0), i{p.out.value(), counter};
    std::string types = typesOf({value, start}),
                header = cat("^bb0(", inner.typed(), ", ", i.typed(), "):");
    p.out.open(result.name, ", ", p.out.value(), " = \"tosa.while_loop\"(",
               namesOf({value, start}), ") ({");
    p.out.label(header);
    Item end = p.splat(counter, p.choices.between(0, 3));
    p.out.line("tosa.yield ",
               p.out.define("tosa.greater ", namesOf({end, i}),
                            " : (tensor<i32>, tensor<i32>) -> tensor<i1>"),
               " : tensor<i1>");
    p.out.label("}, {");
    p.out.label(header);
    std::string next =
        p.out.define("tosa.add ", namesOf({i, p.splat(counter, 1)}),
                     " : (tensor<i32>, tensor<i32>) -> tensor<i32>");
    p.out.line("tosa.yield ", changed(), ", ", next, " : ", types);
    p.out.close("}) : (", types, ") -> (", types, ')');
  }
  p.add(result);
}

const Statements &allStatements() {
  static const Statements table = [] {
    Statements all = {{"tosa.cond_if", 1, writeControl}};
    for (auto part :
         {elementwiseStatements, layoutStatements, windowStatements})
      llvm::append_range(all, part());
    return all;
  }();
  return table;
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  Program::Plan plan{.elements = {choices.pick({word,
                                                word,
                                                single,
                                                single,
                                                single,
                                                byte,
                                                {"f16"},
                                                {"i16"},
                                                {"bf16"}})},
                     .dynamicPercent = choices.pick({0U, 0U, 0U, 25U}),
                     .constantPercent = choices.pick({15U, 40U, 100U}),
                     .controlPercent = 0,
                     .isTosa = true};
  if (choices.percent(40))
    plan.elements.push_back(choices.pick({word, single, byte, boolean}));
  Program p(choices, plan);
  writeStatements(p, allStatements(),
                  choices.between(1, std::max(options.size / 10, 1U)));
  Case generated = p.finish();
  addRoute(choices, options, generated);
  return generated;
}

} // namespace phifuzz::gen::tosa
