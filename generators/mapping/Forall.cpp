#include "generators/mapping/Counters.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

namespace phifuzz::gen {
namespace {

using Extents = std::array<int64_t, 3>;

int64_t productOf(const Extents &extents) {
  return extents[0] * extents[1] * extents[2];
}

std::string listOf(const Extents &extents) {
  return cat("[", extents[0], ", ", extents[1], ", ", extents[2], "]");
}

/// One dimension of an `scf.forall`, and the processor that it is mapped to.
struct Dimension {
  int64_t trips;
  llvm::StringRef kind;
  bool isLinear;
  unsigned id;

  std::string attribute() const {
    return cat("#gpu.", kind, "<",
               isLinear ? cat("linear_dim_", id) : cat("xyz"[id]), ">");
  }
};

struct Loop {
  std::vector<Dimension> dimensions;
  /// Which processors take part, if not the first ones.
  uint64_t mask = 0;
};

/// A way to make a mapping illegal. It needs two dimensions. Each rule is one
/// that the mapping ops state in a diagnostic.
struct Flaw {
  llvm::StringLiteral feature;
  llvm::StringLiteral rule;
  void (*apply)(std::vector<Dimension> &);
};

constexpr Flaw flaws[] = {
    {"scf.forall/duplicate-mapping",
     "two dimensions of an scf.forall are mapped to one processor",
     [](std::vector<Dimension> &all) { all.back().id = all.front().id; }},
    {"scf.forall/mixed-kinds",
     "an scf.forall is mapped to two kinds of processor",
     [](std::vector<Dimension> &all) {
       all.back().kind = all.back().kind == "block" ? "thread" : "block";
     }},
    {"scf.forall/mixed-modes",
     "an scf.forall is mapped to linear and to 3-D ids",
     [](std::vector<Dimension> &all) {
       all.back() = {all.back().trips, all.back().kind, !all.back().isLinear,
                     0};
     }},
    {"scf.forall/four-dimensions",
     "an scf.forall has four dimensions and 3-D ids",
     [](std::vector<Dimension> &all) {
       all.resize(4, all.back());
       for (auto [index, dimension] : llvm::enumerate(all))
         dimension = {dimension.trips, dimension.kind, false,
                      static_cast<unsigned>(index % 3)};
     }},
};

/// Writes loops for blocks, around loops for threads or for warps and lanes.
/// Only innermost bodies count, since every thread runs the code around them.
class NestWriter {
public:
  NestWriter(Choices &choices, unsigned release)
      : choices(choices), release(release) {}

  Case write();

private:
  Extents pickExtents(int64_t largest);
  Loop planLoop(llvm::StringRef kind, const Extents &available);
  void planMask(Loop &loop, int64_t available);
  void spoil(Loop &loop);
  void writeLoop(const Loop &loop, llvm::function_ref<void()> writeBody);
  void writeThreadLoops();
  void writeWarpLoop();
  void openLaunch();
  std::vector<std::string> script(bool hasLaunch);

  Choices &choices;
  unsigned release;
  Counters counters;
  std::vector<LoopIndex> indices;
  std::optional<Extents> grid;
  std::optional<Extents> block;
  /// 0 where no loop is mapped to warps.
  int64_t warpSize = 0;
  /// Whether the script leaves the size of the grid to the loop.
  bool derivesGrid = false;
  std::string invalid;
};

Extents NestWriter::pickExtents(int64_t largest) {
  Extents extents;
  for (int64_t &extent : extents)
    extent = choices.between(1, largest);
  return extents;
}

/// A loop whose trip counts are mostly at or below what is available.
Loop NestWriter::planLoop(llvm::StringRef kind, const Extents &available) {
  bool isLinear =
      kind == "lane" ||
      (choices.percent(50) && choices.take(cat("scf.forall/linear-", kind)));
  std::vector<unsigned> ids(isLinear ? choices.between(1, 4) : 3);
  std::iota(ids.begin(), ids.end(), 0);
  choices.shuffle(ids);
  if (!isLinear || choices.take("scf.forall/linear-gaps"))
    ids.resize(choices.between(1, ids.size()));

  Loop loop;
  int64_t left = productOf(available);
  for (unsigned id : ids) {
    int64_t most = isLinear ? std::min<int64_t>(left, 4) : available[id];
    int64_t trips = choices.percent(50) ? most : choices.between(1, most);
    left /= trips;
    loop.dimensions.push_back({trips, kind, isLinear, id});
  }
  if (choices.percent(10) && choices.take(cat("scf.forall/too-many-", kind)))
    loop.dimensions.back().trips += choices.between(1, 3);
  else if (choices.percent(5) && choices.take("scf.forall/zero-trips"))
    loop.dimensions.back().trips = 0;
  else if (isLinear && release >= 21 && choices.percent(30))
    planMask(loop, productOf(available));
  spoil(loop);
  return loop;
}

/// Picks as many processors as there are iterations.
void NestWriter::planMask(Loop &loop, int64_t available) {
  if (available > 63 ||
      !choices.take(cat("scf.forall/masked-", loop.dimensions[0].kind)))
    return;
  std::vector<unsigned> bits(available);
  std::iota(bits.begin(), bits.end(), 0);
  choices.shuffle(bits);
  int64_t iterations = 1;
  for (const Dimension &dimension : loop.dimensions)
    iterations *= dimension.trips;
  for (unsigned bit : llvm::ArrayRef(bits).take_front(iterations))
    loop.mask |= uint64_t(1) << bit;
}

void NestWriter::spoil(Loop &loop) {
  if (!invalid.empty() || loop.dimensions.size() < 2 || !choices.percent(40))
    return;
  const Flaw &flaw = choices.pick(flaws);
  if (!choices.take(flaw.feature))
    return;
  loop.mask = 0;
  flaw.apply(loop.dimensions);
  invalid = flaw.rule;
}

void NestWriter::writeLoop(const Loop &loop,
                           llvm::function_ref<void()> writeBody) {
  std::vector<std::string> names, bounds, attributes;
  for (const Dimension &dimension : loop.dimensions) {
    names.push_back(counters.out.value());
    bounds.push_back(cat(dimension.trips));
    attributes.push_back(dimension.attribute());
    indices.push_back({names.back(), dimension.trips});
  }
  if (loop.mask)
    attributes.push_back(cat("#gpu.mask<", loop.mask, ">"));
  counters.out.open("scf.forall (", llvm::join(names, ", "), ") in (",
                    llvm::join(bounds, ", "), ") {");
  writeBody();
  counters.out.close("} {mapping = [", llvm::join(attributes, ", "), "]}");
  indices.resize(indices.size() - names.size());
}

void NestWriter::writeThreadLoops() {
  if (!block)
    return counters.count(indices);
  do {
    Choices::Scope statementDraws(choices, Part::Statement);
    if (warpSize && choices.percent(70))
      writeWarpLoop();
    else
      writeLoop(planLoop("thread", *block), [&] { counters.count(indices); });
  } while (choices.percent(30));
}

/// Every lane of a warp runs the warp's iteration, so a loop over lanes counts.
void NestWriter::writeWarpLoop() {
  Extents warps = {(*block)[0] / warpSize, (*block)[1], (*block)[2]};
  writeLoop(planLoop("warp", warps), [&] {
    writeLoop(planLoop("lane", {warpSize, 1, 1}),
              [&] { counters.count(indices); });
  });
}

/// A launch of one thread, which the script resizes.
void NestWriter::openLaunch() {
  std::string one = counters.constant(1);
  counters.out.open("gpu.launch blocks(%bx, %by, %bz) in (%gx = ", one,
                    ", %gy = ", one, ", %gz = ", one,
                    ") threads(%tx, %ty, %tz) in (%sx = ", one, ", %sy = ", one,
                    ", %sz = ", one, ") {");
}

std::vector<std::string> NestWriter::script(bool hasLaunch) {
  std::vector<std::string> lines = {
      cat("%found = transform.structured.match ops{[\"",
          hasLaunch ? "gpu.launch" : "func.func", "\"]} in %root")};
  std::string launch = "%found";
  if (grid) {
    launch = "%blocks";
    lines.push_back(cat("%blocks = transform.gpu.map_forall_to_blocks %found",
                        hasLaunch ? "" : " generate_gpu_launch",
                        derivesGrid ? "" : " grid_dims = " + listOf(*grid)));
  }
  if (!block)
    return lines;
  // A barrier after a loop over lanes would be reached by some warps only.
  bool skipsBarriers = warpSize || choices.percent(30);
  lines.push_back(cat("%threads = transform.gpu.map_nested_forall_to_threads ",
                      launch, " block_dims = ", listOf(*block),
                      skipsBarriers ? " sync_after_distribute = false" : "",
                      warpSize ? cat(" warp_size = ", warpSize) : ""));
  return lines;
}

Case NestWriter::write() {
  if (choices.percent(70))
    grid = pickExtents(choices.percent(70) ? 2 : 3);
  if (!grid || choices.percent(70)) {
    block = pickExtents(grid ? 3 : 4);
    if (release >= 21 && choices.percent(40) &&
        choices.take("scf.forall/warps")) {
      warpSize = choices.pick({2, 4});
      block = pickExtents(2);
      (*block)[0] *= warpSize;
    }
  }
  bool hasLaunch = !grid || choices.percent(50);
  if (hasLaunch)
    openLaunch();
  if (grid) {
    Loop loop = planLoop("block", *grid);
    derivesGrid = !hasLaunch && !loop.mask && choices.percent(50) &&
                  (!loop.dimensions[0].isLinear ||
                   choices.take("scf.forall/linear-without-grid"));
    writeLoop(loop, [&] { writeThreadLoops(); });
  } else {
    writeThreadLoops();
  }
  if (hasLaunch) {
    counters.out.line("gpu.terminator");
    counters.out.close("}");
  }
  Case testCase = counters.finish(script(hasLaunch));
  testCase.pipeline = "builtin.module(transform-interpreter)";
  testCase.invalid = invalid;
  return testCase;
}

} // namespace

Case generateForallNest(Choices &choices, unsigned release) {
  return NestWriter(choices, release).write();
}

} // namespace phifuzz::gen
