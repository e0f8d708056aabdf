#include "generators/model/Model.h"

#include "generators/Vocabulary.h"
#include "generators/shaped/Linalg.h"
#include "generators/tosa/Tosa.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen {
namespace {

using namespace shaped;

/// A product of a value that is at hand, which `writeNamed` seldom takes.
void writeLayer(Program &p) {
  Item left = p.source(Shaped::Tensor, 1, 3);
  if (left.type.element == boolean)
    return;
  size_t rank = left.type.rank();
  // The loops are the dimensions of `left`, and then the new one.
  Shaped space = left.type;
  space.shape.push_back(p.drawExtent());
  while (volumeOf(space.shape) > 220 * p.plan.scale && space.shape.back() > 1)
    space.shape.back() /= 2;
  Shape ofRight = {int64_t(rank - 1), int64_t(rank)}, ofResult = iota(rank);
  ofResult.back() = rank;
  if (rank == 3)
    ofRight.insert(ofRight.begin(), 0);
  Element wide = left.type.element;
  if (wide.width() < 32 && p.choices.percent(60))
    wide = wide.isFloat() ? single : word;
  Item right = produce(p, space.select(ofRight));
  Item to = destination(p, space.select(ofResult).of(wide));
  constexpr StringRef names[] = {"vecmat", "matmul", "batch_matmul"};
  p.out.line(assignTo(p, to), "linalg.", names[rank - 1], ' ',
             operandsOf({left, right}, to), arrowTo(to));
}

/// The statements that have these ops, with other weights.
Statements
reweighted(std::initializer_list<std::pair<StringRef, unsigned>> weights) {
  Statements table;
  for (auto part : {linalgStatements, tensorStatements})
    for (const Statement &statement : part())
      for (auto [op, weight] : weights)
        if (statement.op == op)
          table.push_back({op, weight, statement.write});
  return table;
}

const Statements &graphStatements() {
  static const Statements table = [] {
    Statements all = reweighted({{"linalg.add", 6},
                                 {"linalg.generic", 18},
                                 {"linalg.matmul", 12},
                                 {"linalg.pack", 2},
                                 {"linalg.softmax", 3},
                                 {"linalg.transpose", 24},
                                 {"tensor.cast", 1},
                                 {"tensor.collapse_shape", 3},
                                 {"tensor.concat", 3},
                                 {"tensor.expand_shape", 3},
                                 {"tensor.extract_slice", 4},
                                 {"tensor.generate", 1},
                                 {"tensor.insert", 1},
                                 {"tensor.insert_slice", 3},
                                 {"tensor.pad", 3}});
    all.push_back({"linalg.matmul/layer", 12, writeLayer});
    all.push_back({"arith.addi", 8,
                   [](Program &p) { writeElementwise(p, Shaped::Tensor); }});
    return all;
  }();
  return table;
}

Program::Plan drawPlan(Choices &choices, const Setting &setting, bool isTosa) {
  Choices::Scope draws(choices, Part::Plan);
  Program::Plan plan{.elements = {},
                     .extents = {},
                     .constantPercent = choices.pick({0U, 10U, 30U}),
                     .controlPercent = 0,
                     .isTosa = isTosa,
                     .scale = choices.pick({2, 10, 10, 40, 150}),
                     .isModel = true};
  for (int64_t count = choices.pick({1, 1, 2, 3}); count; --count) {
    Element element{choices.pick(setting.elements)};
    // TOSA's profiles have little arithmetic on narrow integers.
    bool isOfTosa = element.isFloat() || element == word;
    if ((!isTosa || isOfTosa) &&
        choices.takeCommon(cat("element/", element.name)))
      plan.elements.push_back(element);
  }
  if (plan.elements.empty())
    plan.elements = {word};
  // Around the widths of vectors, tiles and subgroups.
  bool isAligned = choices.percent(30);
  for (int64_t count = choices.between(3, 5); count; --count) {
    int64_t width = choices.pick({2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 128});
    plan.extents.push_back(
        isAligned ? width : width + choices.pick({-1, -1, 0, 0, 1, 1, 2}));
  }
  if (choices.percent(25) && choices.takeCommon("shape/dynamic"))
    plan.dynamicPercent = choices.pick({30, 100});
  return plan;
}

Case generate(Choices &choices, const GeneratorOptions &options) {
  Setting setting = choices.vocabulary->drawSetting(choices);
  bool isTosa = choices.percent(15) && choices.takeCommon("tosa");
  Program p(choices, drawPlan(choices, setting, isTosa));
  const Statements &table = isTosa ? tosa::allStatements() : graphStatements();
  writeStatements(p, table, choices.between(1, std::max(options.size / 8, 1U)));
  // Each case is dear, so none may come to nothing.
  if (p.out.size() == 0)
    writeStructured(p);
  Case generated = p.finish();
  generated.pipeline = formatPipeline(setting.step);
  return generated;
}

} // namespace

const Generator &modelGenerator() {
  static const Generator row = {
      "model", "graphs of linalg, tensor and tosa ops, for a whole compiler", 1,
      0, generate};
  return row;
}

} // namespace phifuzz::gen
