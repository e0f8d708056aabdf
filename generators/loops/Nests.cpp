#include "generators/loops/Control.h"
#include "generators/loops/Statements.h"
#include "generators/loops/Subscripts.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

/// Whether an access is written in affine. A few in affine loops are not, and
/// passes must then keep their hands off.
bool accessesInAffine(Function &f, StringRef otherwise) {
  if (f.plan.style != LoopPlan::Affine)
    return false;
  return !f.choices.percent(3) || !f.choices.take(cat(otherwise, "/in-affine"));
}

std::string affineAccess(const Cell &cell) {
  return cat(cell.array.name, '[', joinTexts(cell.subscripts),
             "] : ", cell.array.type());
}

void load(Function &f, const Cell &cell) {
  std::string name = accessesInAffine(f, "memref.load")
                         ? f.out.define("affine.load ", affineAccess(cell))
                         : f.out.define("memref.load ", f.writeAccess(cell),
                                        " : ", cell.array.type());
  f.builder.add({name, f.plan.element});
}

void store(Function &f, const Cell &cell) {
  Value value = f.collect();
  if (accessesInAffine(f, "memref.store"))
    f.out.line("affine.store ", value.name, ", ", affineAccess(cell));
  else
    f.out.line("memref.store ", value.name, ", ", f.writeAccess(cell), " : ",
               cell.array.type());
  f.markWritten(cell.array);
}

void emitLoad(Function &f) {
  if (f.independence && f.independence->cell && f.choices.percent(25))
    return load(f, *f.independence->cell);
  Array array = f.read();
  load(f, randomCell(f, array));
}

/// Writes nothing where every store would race.
void emitStore(Function &f) {
  std::optional<Array> array =
      f.find([&f](const Array &candidate) { return f.mayWrite(candidate); });
  if (array) {
    Cell cell = randomCell(f, *array);
    store(f, cell);
    // Something to forward, or to overwrite.
    if (f.choices.percent(25))
      load(f, cell);
  } else if (f.independence && f.independence->cell) {
    store(f, *f.independence->cell);
  }
}

void emitStatement(Function &f);

/// The body of a region that is no part of the nest's band.
void emitInnerBody(Function &f) {
  if (f.choices.percent(75))
    emitLoad(f);
  if (f.choices.percent(40))
    emitStatement(f);
  f.compute();
  if (f.choices.percent(65))
    emitStore(f);
}

/// A launch needs a grid that is not empty, and on the way to one a pass may
/// make any affine loop parallel.
bool sequentialLoopsMayBeEmpty(const Function &f) {
  return f.plan.goal == LoopPlan::Host || f.plan.style != LoopPlan::Affine ||
         f.plan.mappedLoops() > 0;
}

unsigned randomCarriedCount(Function &f, unsigned chance) {
  if (!f.choices.percent(chance) ||
      !f.choices.take(cat(sequentialLoopName(f), "/iter-args")))
    return 0;
  return f.choices.pick({1, 1, 1, 2});
}

void emitInnerLoop(Function &f) {
  Index size = Index::constant(f.randomExtent());
  Range range = randomRange(f, size,
                            {.op = sequentialLoopName(f),
                             .mayBeEmpty = sequentialLoopsMayBeEmpty(f)});
  emitFor(f, range, randomCarriedCount(f, 60), [&f](ArrayRef<Index>) {
    // Without the variable, all that the body does is invariant.
    if (f.choices.percent(30))
      f.variables.pop_back();
    emitInnerBody(f);
  });
}

StringRef parallelLoopName(const Function &f) {
  return f.plan.style == LoopPlan::Affine ? "affine.parallel" : "scf.parallel";
}

void emitParallelReduction(Function &f) {
  StringRef op = parallelLoopName(f);
  if (!f.choices.take(cat(op, "/reduce")))
    return;
  Range range = randomRange(f, Index::constant(f.randomExtent()), {.op = op});
  emitParallel(f, op, range, /*reduces=*/true, [&f](ArrayRef<Index>) {
    f.independence = {.root = f.independence ? f.independence->root : "",
                      .depth = f.depth};
    emitLoad(f);
    f.compute();
  });
}

void emitConditional(Function &f) {
  if (f.choices.take(f.plan.style == LoopPlan::Affine ? "affine.if" : "scf.if"))
    emitIf(f, [&f] { emitInnerBody(f); });
}

/// A buffer of one element that lives for one iteration.
void emitScratch(Function &f) {
  Array scratch = emitUninitialised(f, Extents(f.choices.below(2), 1));
  store(f, {scratch, std::vector(scratch.rank(), Index::constant(0))});
  f.markWritten(f.add(scratch));
}

bool hasRoomForRegion(const Function &f) {
  return f.depth < 5 && f.trips <= 30;
}

/// Where nests are mapped, so is every loop at the top of the function.
bool allowsLooseLoops(const Function &f) {
  return f.plan.mappedLoops() == 0 && f.plan.style <= LoopPlan::Scf;
}

bool hasRoomForReduction(const Function &f) {
  return hasRoomForRegion(f) && f.plan.goal == LoopPlan::Host &&
         f.plan.element.isInteger();
}

void emitStatement(Function &f) {
  static constexpr Statement statements[] = {
      {"", 8, emitLoad},
      {"", 4, emitStore},
      {"", 4, emitIndexOp},
      {"", 5, emitInnerLoop, hasRoomForRegion},
      {"", 4, emitConditional, hasRoomForRegion},
      {"", 1, emitParallelReduction, hasRoomForReduction},
      {"memref.alloc/in-loop", 1, emitScratch, isNotLowered},
  };
  emitOneOf(f, statements);
}

/// A band of loops, one for each dimension of the array that it writes.
class Nest {
public:
  explicit Nest(Function &f) : f(f) {}
  void emit();

private:
  void chooseTarget();
  Range chooseRange(size_t level, StringRef op, bool isParallel);
  void bind(size_t level, const Range &range, const Index &variable);
  void emitLevel(size_t level);
  void emitSequentialLevel(size_t level);
  void emitParallelLevels(size_t level);
  void emitBody();

  Function &f;
  /// The element that one iteration stores.
  Cell cell;
  /// The array is new, so the nest must store all of it and read none.
  bool initialises = false;
  /// No iteration touches what another writes.
  bool isIndependent = false;
  /// The dimension of each loop, outermost first, and the extent of each
  /// dimension.
  std::vector<size_t> dims;
  std::vector<Index> sizes;
  Extents blockSize;
};

void Nest::chooseTarget() {
  size_t minRank = std::max(1U, f.plan.mappedLoops());
  auto isDeepEnough = [minRank](const Array &array) {
    return array.rank() >= minRank;
  };
  std::optional<Array> known = f.find(isDeepEnough);
  // A consumer has the shape of what was produced before it.
  Extents shape =
      known && f.choices.percent(75) ? known->shape : f.randomShape(minRank);
  if (f.choices.percent(35) && f.choices.takeCommon("memref.alloc")) {
    initialises = true;
    cell.array = emitUninitialised(f, shape);
  } else if (known && !known->isUnread && f.choices.percent(50)) {
    cell.array = *known;
  } else {
    cell.array = f.addInput(shape);
  }
}

void Nest::emit() {
  chooseTarget();
  const Array &target = cell.array;
  isIndependent = f.plan.mappedLoops() > 0 ||
                  f.choices.percent(f.plan.goal == LoopPlan::Host ? 45 : 85) ||
                  initialises;
  cell.subscripts.resize(target.rank());
  dims.resize(target.rank());
  std::iota(dims.begin(), dims.end(), 0);
  if (f.choices.percent(20))
    f.choices.shuffle(dims);
  for (auto [dim, extent] : llvm::enumerate(target.shape))
    sizes.push_back(target.hides(dim)
                        ? Index::symbol(f.writeDim(target, dim), extent, extent)
                        : Index::constant(extent));
  if (f.isEmpty())
    f.traits.opensWithParallelLoop = isIndependent;

  if (isIndependent)
    f.independence = {.root = target.root, .depth = f.depth};
  emitLevel(0);
  f.independence.reset();
  f.traits.blockSizes.insert(blockSize);
  if (initialises)
    f.markWritten(f.add(target));
}

Range Nest::chooseRange(size_t level, StringRef op, bool isParallel) {
  bool isMapped = level < f.plan.mappedLoops() ||
                  (isParallel && f.plan.goal != LoopPlan::Host);
  return randomRange(f, sizes[dims[level]],
                     {.op = op,
                      .isFull = initialises || f.choices.percent(30),
                      .mayBeEmpty = !isMapped && sequentialLoopsMayBeEmpty(f),
                      .mayDepend = !isMapped});
}

void Nest::bind(size_t level, const Range &range, const Index &variable) {
  size_t dim = dims[level];
  Index subscript = variable + range.shift;
  if (f.choices.percent(8))
    subscript = subscript * -1 + (cell.array.shape[dim] - 1);
  cell.subscripts[dim] = subscript;
}

void Nest::emitLevel(size_t level) {
  if (level == dims.size())
    return emitBody();
  bool mayBeImperfect = level > 0 && level >= f.plan.mappedLoops();
  if (mayBeImperfect && f.choices.percent(15))
    emitStatement(f);

  bool isAffine = f.plan.style == LoopPlan::Affine;
  // Parallel loops inside a parallel loop would become threads, of a number
  // that the entry point cannot be told.
  bool mayBeParallel = isIndependent && f.plan.mappedLoops() == 0 &&
                       (level == 0 || isNotLowered(f));
  if (mayBeParallel && f.choices.percent(isAffine ? 15 : 90) &&
      f.choices.takeCommon(parallelLoopName(f)))
    emitParallelLevels(level);
  else
    emitSequentialLevel(level);

  if (mayBeImperfect && f.choices.percent(10))
    emitStore(f);
}

void Nest::emitSequentialLevel(size_t level) {
  Range range = chooseRange(level, sequentialLoopName(f), /*isParallel=*/false);
  unsigned mapped = f.plan.mappedLoops();
  if (level >= f.plan.blockDims && level < mapped)
    blockSize.push_back(range.isConstant() ? range.maxTrips() : 0);
  // The initial values would stand between two mapped loops.
  bool mayCarry =
      level >= mapped ||
      (mapped == 1 && f.choices.take("convert-affine-for-to-gpu/iter-args"));
  emitFor(f, range, mayCarry ? randomCarriedCount(f, 12) : 0,
          [&](ArrayRef<Index> variable) {
            bind(level, range, variable[0]);
            emitLevel(level + 1);
          });
}

void Nest::emitParallelLevels(size_t level) {
  StringRef op = parallelLoopName(f);
  if (f.plan.style == LoopPlan::Scf && f.choices.percent(25) &&
      f.choices.take("scf.forall"))
    op = "scf.forall";
  size_t left = dims.size() - level;
  size_t count = f.choices.percent(70) ? left : 1 + f.choices.below(left);
  std::vector<Range> ranges;
  ranges.reserve(count);
  for (size_t i = 0; i < count; ++i)
    ranges.push_back(chooseRange(level + i, op, /*isParallel=*/true));
  emitParallel(f, op, ranges, /*reduces=*/false,
               [&](ArrayRef<Index> variables) {
                 // What an outer iteration allocated is shared from here on.
                 f.independence->depth = f.depth - 1;
                 for (size_t i = 0; i < count; ++i)
                   bind(level + i, ranges[i], variables[i]);
                 emitLevel(level + count);
               });
}

void Nest::emitBody() {
  if (isIndependent && !initialises)
    f.independence->cell = cell;
  if (f.choices.percent(90))
    emitLoad(f);
  for (int count = f.choices.pick({0, 0, 1, 1, 2, 3}); count > 0; --count)
    emitStatement(f);
  if (f.choices.percent(20))
    f.addIndexValue(f.materialize(f.choices.pick(f.variables)));
  f.compute();
  // A sequential nest may store anywhere, the same element again and again too.
  bool strays = !isIndependent && f.choices.percent(25);
  store(f, strays ? randomCell(f, cell.array) : cell);
  if (f.choices.percent(15))
    emitStatement(f);
}

} // namespace

void emitNest(Function &f) { Nest(f).emit(); }

void emitLooseStatement(Function &f) {
  static constexpr Statement statements[] = {
      {"", 3, emitLoad},
      {"", 2, emitStore},
      {"", 2, emitIndexOp},
      {"", 5, emitInnerLoop, allowsLooseLoops},
      {"", 1, emitParallelReduction, hasRoomForReduction},
  };
  emitOneOf(f, statements);
}

void storeUnusedScalars(Function &f) {
  std::vector<Value> unused = f.builder.takeUnused();
  if (unused.empty())
    return;
  for (const Value &value : unused)
    f.builder.add(value);
  store(f, {f.addBuffer({})});
}

} // namespace phifuzz::gen::loops
