#include "generators/shaped/Mixtures.h"

#include "generators/shaped/Route.h"
#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {

constexpr int64_t warpSize = 32;

Case generateWarp(Choices &choices, const GeneratorOptions &options) {
  Element element = choices.pick({word, single});
  Program p(choices, {.elements = {element},
                      .extents = {1, 2, warpSize, warpSize},
                      .constantPercent = 100,
                      .controlPercent = 0,
                      .mostRank = 2});
  std::string zero = p.index(0), one = p.index(1), lanes = p.index(warpSize);
  p.out.open("gpu.launch blocks(%bx, %by, %bz) in (%gx = ", one,
             ", %gy = ", one, ", %gz = ", one,
             ") threads(%tx, %ty, %tz) in (%sx = ", lanes, ", %sy = ", one,
             ", %sz = ", one, ") {");
  p.out.open("gpu.warp_execute_on_lane_0(%tx)[", warpSize, "] {");
  auto placeIn = [&](const Item &buffer) {
    return cat(buffer.name, '[', commas(std::vector(buffer.type.rank(), zero)),
               ']');
  };
  auto inBounds = [](const Shaped &type) {
    return cat(" {in_bounds = [",
               commas(std::vector<std::string>(type.rank(), "true")), "]} : ");
  };
  p.within([&] {
    Shaped type = vectorOf(
        element,
        choices.pick(
            {Shape{warpSize}, {2 * warpSize}, {2, warpSize}, {warpSize, 2}}));
    for (int64_t reads = choices.between(1, 2); reads; --reads) {
      Item buffer = p.argument({Shaped::MemRef, element, type.shape});
      p.define(type, "vector.transfer_read ", placeIn(buffer), ", ",
               p.splat(type.scalar(), 0).name, inBounds(type),
               buffer.type.str(), ", ", type.str());
    }
    static const Statements table = [] {
      Statements all = vectorStatements();
      llvm::erase_if(all, [](const Statement &statement) {
        return statement.op == "vector.print";
      });
      return all;
    }();
    writeStatements(p, table, choices.between(1, 3));
    // Each result has a buffer of its own, since nothing orders the lanes.
    Item result = *p.find(
        [](const Shaped &other) { return other.kind <= Shaped::Vector; });
    if (result.type.kind == Shaped::Scalar)
      result = {p.out.define("vector.broadcast ", result.typed(),
                             " to vector<1x", result.type.element.name, '>'),
                vectorOf(result.type.element, {1})};
    Item buffer =
        p.argument({Shaped::MemRef, result.type.element, result.type.shape});
    p.out.line("vector.transfer_write ", result.name, ", ", placeIn(buffer),
               inBounds(result.type), typesOf({result, buffer}));
  });
  p.out.close("}");
  p.out.line("gpu.terminator");
  p.out.close("}");
  Case generated = p.finish();
  Route route(choices, options, generated);
  route.passes.append(
      "func.func(test-vector-warp-distribute{distribute-transfer-write=true})");
  route.passes.tryAdd("test-vector-warp-distribute", OnShaped);
  if (choices.percent(50))
    route.passes.tryAdd("canonicalize", OnShaped);
  route.passes.finish(generated);
  return generated;
}

} // namespace phifuzz::gen::shaped
