#include "generators/shaped/Mixtures.h"

#include "generators/shaped/Route.h"
#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {

static Program::Plan drawPlan(Choices &choices) {
  Choices::Scope draws(choices, Part::Plan);
  static constexpr Element others[] = {
      word,   byte,    byte,     {"i16"}, {"i64"}, index,           boolean,
      single, {"f16"}, {"bf16"}, {"f64"}, {"i4"},  {"complex<f32>"}};
  Program::Plan plan;
  plan.elements = {choices.pick(
      {word, word, word, single, single, byte, choices.pick(others)})};
  for (int64_t more = choices.between(0, 2); more; --more)
    if (Element other = choices.pick(others);
        choices.take(cat("element/", other.name)))
      plan.elements.push_back(other);
  if (choices.percent(25))
    plan.extents = {1, 2, 4, 4, 8};
  plan.dynamicPercent = choices.pick({0, 0, 20, 50});
  plan.constantPercent = choices.pick({5, 15, 50});
  return plan;
}

static unsigned drawCount(Choices &choices, const GeneratorOptions &options) {
  return choices.between(1, std::max(options.size / 5, 1U));
}

static Statements joined(std::initializer_list<Statements> tables) {
  Statements all;
  for (const Statements &table : tables)
    llvm::append_range(all, table);
  return all;
}

/// Integers of under a byte in buffers, for the passes that pack them.
static Case generatePacked(Choices &choices, const GeneratorOptions &options) {
  Element narrow = choices.pick({Element{"i4"}, {"i4"}, {"i2"}});
  bool isRagged = choices.percent(50) && choices.takeCommon("packed/ragged");
  bool isDynamic = choices.percent(30) && choices.takeCommon("packed/dynamic");
  Program p(choices,
            {.elements = {narrow, narrow, narrow, byte},
             .extents = isRagged ? Shape{2, 3, 4, 5, 6, 8} : Shape{8, 8, 16},
             .dynamicPercent = isDynamic ? 30U : 0U,
             .controlPercent = 0,
             .memories = {Shaped::MemRef},
             .mostRank = choices.pick({1U, 1U, 2U}),
             .ownsBuffers = true});
  // With features of their own, what goes wrong here hides nothing elsewhere.
  static const Statements table = [] {
    Statements chosen;
    for (Statement statement :
         joined({accessStatements(), memrefStatements(), vectorStatements()}))
      for (StringRef feature :
           {"vector.load/packed", "vector.maskedload/packed",
            "memref.load/packed", "arith.addi/packed", "vector.bitcast/packed",
            "vector.transpose/packed", "memref.subview/packed"})
        if (feature.split('/').first == statement.op)
          chosen.push_back({feature, statement.weight, statement.write});
    return chosen;
  }();
  writeStatements(p, table, choices.between(1, 4));
  Case generated = p.finish();
  Route route(choices, options, generated);
  if (choices.percent(30))
    route.passes.tryAdd("transform.apply_patterns.vector.rewrite_narrow_types",
                        OnShaped);
  if (choices.percent(70))
    route.passes.tryAdd(
        choices.percent(80)
            ? "test-emulate-narrow-int"
            : "test-memref-flatten-and-vector-narrow-type-emulation",
        OnShaped);
  route.addSome(0, 2);
  route.passes.finish(generated);
  return generated;
}

Case generateVectors(Choices &choices, const GeneratorOptions &options) {
  if (choices.percent(10))
    return generatePacked(choices, options);
  if (choices.percent(3) && choices.takeCommon("gpu.warp_execute_on_lane_0"))
    return generateWarp(choices, options);
  if (choices.percent(4) && choices.takeCommon("gpu.launch"))
    return generateExchanges(choices, options);
  static const Statements inRegisters = vectorStatements(),
                          onTensors =
                              joined({vectorStatements(), accessStatements(),
                                      accessStatements(), tensorStatements()}),
                          onBuffers =
                              joined({vectorStatements(), accessStatements(),
                                      accessStatements(), memrefStatements()}),
                          onViews =
                              joined({accessStatements(), memrefStatements()});
  Program p(choices, drawPlan(choices));
  const Statements *table = choices.pick(
      {&inRegisters, &inRegisters, &onTensors, &onBuffers, &onViews});
  if (table != &onTensors)
    p.plan.memories = {Shaped::MemRef};
  // Accesses through a view are what most patterns on memrefs look for.
  if (table == &onViews)
    choices.pick({writeExpand, writeExpand, writeCollapse, writeCast})(
        p, Shaped::MemRef);
  writeStatements(p, *table, drawCount(choices, options));
  Case generated = p.finish();
  addRoute(choices, options, generated);
  return generated;
}

Case generateHost(Choices &choices, const GeneratorOptions &options) {
  static const Statements table =
      joined({memrefStatements(), runtimeStatements()});
  Program p(choices, drawPlan(choices));
  p.plan.memories = {Shaped::MemRef};
  writeStatements(p, table, drawCount(choices, options));
  Case generated = p.finish();
  addRoute(choices, options, generated);
  return generated;
}

Case generateTensors(Choices &choices, const GeneratorOptions &options) {
  static const Statements plain = tensorStatements(),
                          structured = linalgStatements(),
                          both = joined({plain, structured}),
                          onBuffers = joined(
                              {structured, structured, memrefStatements()});
  Program p(choices, drawPlan(choices));
  const Statements *table =
      choices.pick({&plain, &structured, &both, &both, &both, &onBuffers});
  if (table == &onBuffers)
    p.plan.memories = {Shaped::MemRef};
  writeStatements(p, *table, 1 + drawCount(choices, options) / 2);
  Case generated = p.finish();
  addRoute(choices, options, generated);
  return generated;
}

} // namespace phifuzz::gen::shaped
