// Launches in which the lanes of a warp exchange values.

#include "generators/shaped/Mixtures.h"

#include "generators/shaped/Route.h"
#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {
namespace {

constexpr int64_t warpSize = 32;

/// Opens a launch of one warp, whose lane is `%tx`.
void openLaunch(Program &p) {
  std::string one = p.index(1), lanes = p.index(warpSize);
  p.out.open(
      "gpu.launch blocks(%bx, %by, %bz) in (%gx = ", one, ", %gy = ", one,
      ", %gz = ", one, ") threads(%tx, %ty, %tz) in (%sx = ", lanes,
      ", %sy = ", one, ", %sz = ", one, ')',
      p.choices.pick({"", "", " module(@kernels) function(@kernel)"}), " {");
}

Case closeLaunch(Program &p) {
  p.out.line("gpu.terminator");
  p.out.close("}");
  return p.finish();
}

/// Reads or writes all of a buffer of its own, since nothing orders the lanes.
/// With a `row`, each lane has its own of those.
Item transfer(Program &p, const Shaped &type, StringRef row,
              const Item *written = nullptr) {
  Shaped memory{Shaped::MemRef, type.element, type.shape};
  std::vector<std::string> place(type.rank(), p.index(0));
  if (!row.empty()) {
    memory.shape.insert(memory.shape.begin(), warpSize);
    place.insert(place.begin(), row.str());
  }
  Item buffer = p.argument(memory);
  std::string at = cat(buffer.name, '[', commas(place), ']');
  std::string inBounds =
      cat(" {in_bounds = [",
          commas(std::vector<std::string>(type.rank(), "true")), "]} : ");
  bool isScalar = type.kind == Shaped::Scalar;
  if (!written)
    return isScalar ? p.define(type, "memref.load ", at, " : ", memory.str())
                    : p.define(type, "vector.transfer_read ", at, ", ",
                               p.splat(type.scalar(), 0).name, inBounds,
                               memory.str(), ", ", type.str());
  if (isScalar)
    p.out.line("memref.store ", written->name, ", ", at, " : ", memory.str());
  else
    p.out.line("vector.transfer_write ", written->name, ", ", at, inBounds,
               typesOf({*written, buffer}));
  return buffer;
}

StringRef drawReduction(Program &p, Element element) {
  return element.isFloat()
             ? p.choices.pick(
                   {"add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf"})
             : p.choices.pick({"add", "mul", "minsi", "minui", "maxsi", "maxui",
                               "and", "or", "xor"});
}

Item exchange(Program &p, const Item &value) {
  Choices &choices = p.choices;
  std::string type = value.type.str();
  StringRef op =
      choices.pick({"subgroup_reduce", "subgroup_reduce", "all_reduce",
                    "shuffle", "rotate", "subgroup_broadcast"});
  Item result{p.out.value(), value.type};
  StringRef uniform = choices.pick({"", " uniform", " uniform"});
  if (op == "subgroup_reduce") {
    StringRef kind = drawReduction(p, value.type.element);
    StringRef cluster =
        choices.pick({"", "", " cluster(size = 4)",
                      " cluster(size = 8, stride = 2)", " cluster(size = 1)"});
    p.out.line(result.name, " = gpu.subgroup_reduce ", kind, ' ', value.name,
               uniform, cluster, " : (", type, ") -> ", type);
  } else if (op == "all_reduce" && value.type.kind == Shaped::Scalar) {
    bool hasBody = choices.percent(25);
    p.out.open(result.name, " = gpu.all_reduce ",
               hasBody ? "" : drawReduction(p, value.type.element), ' ',
               value.name, uniform, " {");
    if (hasBody) {
      std::string a = p.out.value(), b = p.out.value();
      p.out.label("^bb0(", a, ": ", type, ", ", b, ": ", type, "):");
      p.out.line("gpu.yield ",
                 p.out.define(drawCombiner(choices, value.type.element), ' ', a,
                              ", ", b, " : ", type),
                 " : ", type);
    }
    p.out.close("} : (", type, ") -> ", type);
  } else if (op == "rotate") {
    p.out.line(result.name, ", ", p.out.value(), " = gpu.rotate ", value.name,
               ", ", choices.below(warpSize), ", ", warpSize, " : ", type);
  } else if (op == "subgroup_broadcast") {
    std::string lane =
        choices.percent(50)
            ? "first_active_lane"
            : "specific_lane " + p.splat({}, choices.below(warpSize)).name;
    p.out.line(result.name, " = gpu.subgroup_broadcast ", value.name, ", ",
               lane, " : ", type);
  } else {
    Items operands = {value, p.splat({}, choices.below(warpSize)),
                      p.splat({}, warpSize)};
    p.out.line(result.name, ", ", p.out.value(), " = gpu.shuffle ",
               choices.pick({"xor", "xor", "idx", "up", "down"}), ' ',
               namesOf(operands), " : ", type);
  }
  return result;
}

} // namespace

Case generateExchanges(Choices &choices, const GeneratorOptions &options) {
  Element element = choices.pick(
      {word, word, single, byte, {"i16"}, {"i64"}, {"f16"}, {"f64"}});
  Program p(choices, {.elements = {element}, .constantPercent = 100});
  openLaunch(p);
  p.within([&] {
    Item value =
        transfer(p,
                 choices.percent(65) ? Shaped{Shaped::Scalar, element}
                                     : vectorOf(element, {p.drawExtent()}),
                 "%tx");
    for (int64_t count = choices.between(1, 2); count; --count) {
      if (choices.percent(30))
        p.out.line("gpu.barrier");
      if (value.type.kind == Shaped::Scalar && choices.percent(25)) {
        Item id{p.out.define(choices.pick({"gpu.global_id x", "gpu.lane_id",
                                           "gpu.subgroup_id : index"})),
                {Shaped::Scalar, index}};
        value = combine(p, value, convert(p, id, element));
      }
      value = exchange(p, value);
    }
    if (value.type.kind == Shaped::Scalar && choices.percent(10))
      p.out.line("gpu.printf \"%d\", ", value.typed());
    transfer(p, value.type, "%tx", &value);
  });
  Case generated = closeLaunch(p);
  Route route(choices, options, generated);
  route.passes.promise(HasSubgroups | HasLaunches);
  bool isOutlined = choices.percent(60) &&
                    route.passes.tryAdd("gpu-kernel-outlining", OnShaped);
  for (int64_t count = choices.between(1, 2); count; --count)
    route.passes.tryAdd(
        isOutlined
            ? choices.pick(
                  {"test-gpu-rewrite", "test-gpu-subgroup-reduce-lowering",
                   "transform.apply_patterns.gpu.gpu_rewrite_patterns"})
            : choices.pick({"canonicalize", "test-gpu-subgroup-reduce-lowering",
                            "transform.apply_patterns.gpu.eliminate_barriers"}),
        OnShaped);
  route.passes.finish(generated);
  return generated;
}

Case generateWarp(Choices &choices, const GeneratorOptions &options) {
  Element element = choices.pick({word, single});
  Program p(choices, {.elements = {element},
                      .extents = {1, 2, warpSize, warpSize},
                      .constantPercent = 100,
                      .controlPercent = 0,
                      .mostRank = 2});
  openLaunch(p);
  auto [shape, share] =
      choices.pick<std::pair<Shape, Shape>>({{{warpSize}, {1}},
                                             {{2 * warpSize}, {2}},
                                             {{2, warpSize}, {2, 1}},
                                             {{warpSize, 2}, {1, 2}},
                                             {{1, 2, warpSize}, {1, 2, 1}}});
  Shaped type = vectorOf(element, shape);
  // What leaves the region is shared out, or else the same in every lane.
  bool yields = choices.percent(50), isShared = choices.percent(70);
  Shaped whole = isShared ? type
                          : choices.pick({type.scalar(), type.with({}),
                                          type.scalar().of(index)});
  Item part{p.out.value(), isShared ? type.with(share) : whole};
  p.out.open(yields ? part.name + " = " : "",
             "gpu.warp_execute_on_lane_0(%tx)[", warpSize, ']',
             yields ? cat(" -> (", part.type.str(), ')') : "", " {");
  p.within([&] {
    for (int64_t reads = choices.between(1, 2); reads; --reads)
      transfer(p, type, "");
    static const Statements table = [] {
      Statements all = vectorStatements();
      llvm::erase_if(all, [](const Statement &statement) {
        return statement.op == "vector.print";
      });
      return all;
    }();
    writeStatements(p, table, choices.between(1, 3));
    if (yields)
      return p.out.line("gpu.yield ", p.obtain(whole).typed());
    Item result = *p.find(
        [](const Shaped &other) { return other.kind <= Shaped::Vector; });
    if (result.type.kind == Shaped::Scalar)
      result = {p.out.define("vector.broadcast ", result.typed(),
                             " to vector<1x", result.type.element.name, '>'),
                vectorOf(result.type.element, {1})};
    transfer(p, result.type, "", &result);
  });
  p.out.close("}");
  if (yields)
    transfer(p, part.type, "%tx", &part);
  Case generated = closeLaunch(p);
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
