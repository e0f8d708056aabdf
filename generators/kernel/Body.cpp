#include "generators/kernel/Body.h"

#include "generators/common/ScalarOps.h"

namespace phifuzz::gen::kernel {

Region::Region(Body &body, unsigned trips, bool uniform)
    : body(body), scope(body.builder), repeats(body.repeats),
      uniform(body.uniform), limit(body.limit),
      memoryCount(body.memories.size()) {
  unsigned size = body.out.size();
  unsigned left = limit > size ? limit - size : 0;
  // The cap keeps a large program a row of constructs, and not one deep one.
  body.limit = size + body.choices.below(std::min(left * 2 / 3, 40U) + 4);
  body.repeats *= std::max(trips, 1U);
  body.uniform &= uniform;
  ++body.depth;
}

Region::~Region() {
  --body.depth;
  body.repeats = repeats;
  body.uniform = uniform;
  body.limit = limit;
  body.memories.resize(memoryCount);
}

static void emitScalarOp(Body &body) { emitRandomOp(body.builder); }
static void emitIdiom(Body &body) { emitRandomIdiom(body.builder); }

static void emitCast(Body &body) {
  emitRandomCast(body.builder, body.builder.pickType());
}
static void emitRanges(Body &body) { emitRangeTest(body.builder); }

namespace {
struct StatementRow {
  Statement *emit;
  unsigned weight;
  /// Its weight is `focusWeight` in a program with this focus.
  KernelPlan::Focus focus = KernelPlan::Nothing;
  /// It has regions, so it stands only above the body's `maxDepth`.
  bool nests = false;
};
} // namespace

static constexpr unsigned focusWeight = 80;

static constexpr StatementRow statementRows[] = {
    {emitScalarOp, 48},
    {emitCast, 3, KernelPlan::Casts},
    {emitIdiom, 7, KernelPlan::Algebra},
    {emitRanges, 2, KernelPlan::Ranges},
    // A value that only a lossy op uses would hide its errors.
    {observeUnused, 5},
    {emitFor, 7, KernelPlan::Loops, true},
    {emitFor, 0, KernelPlan::Barriers, true},
    {emitIf, 5, KernelPlan::Nothing, true},
    {emitWhile, 3, KernelPlan::Nothing, true},
    {emitSwitch, 2, KernelPlan::Nothing, true},
    {emitExecuteRegion, 2, KernelPlan::Nothing, true},
    {emitGuardedDivision, 1, KernelPlan::Nothing, true},
    {emitCall, 8},
    {emitLoad, 8},
    {emitStore, 5, KernelPlan::Allocas},
    {emitAlloca, 3, KernelPlan::Allocas},
    {emitScratch, 1},
    {emitView, 3},
    {emitPrivateAtomic, 3},
    {emitVectorOp, 20, KernelPlan::Vectors},
    {emitId, 3, KernelPlan::Subgroups},
    {emitBarrier, 5, KernelPlan::Barriers},
    {emitExchange, 10, KernelPlan::Barriers},
    {emitCounterUpdate, 6},
    {emitShuffle, 8, KernelPlan::Subgroups},
    {emitRotate, 2},
    {emitReduce, 8, KernelPlan::Subgroups},
    {emitTable, 8},
    {emitComplex, 20},
    {emitBranches, 8, KernelPlan::Nothing, true},
};

static const StatementRow &drawStatement(Body &body) {
  auto weightOf = [&](const StatementRow &row) {
    return row.focus != KernelPlan::Nothing && row.focus == body.plan.focus
               ? focusWeight
               : row.weight;
  };
  unsigned total = 0;
  for (const StatementRow &row : statementRows)
    total += weightOf(row);
  const StatementRow *row = statementRows;
  for (uint64_t draw = body.choices.below(total); draw >= weightOf(*row); ++row)
    draw -= weightOf(*row);
  return *row;
}

void emitStatements(Body &body) {
  Choices::Scope regionDraws(body.choices, Part::Region);
  // Steering may deny nearly everything, so give up on a long run of nothing.
  for (unsigned idle = 0; body.out.size() < body.limit && idle < 200;) {
    Choices::Scope statementDraws(body.choices, Part::Statement);
    unsigned before = body.out.size();
    const StatementRow &row = drawStatement(body);
    if (!row.nests || body.depth < body.maxDepth)
      row.emit(body);
    idle = body.out.size() == before ? idle + 1 : 0;
  }
}

} // namespace phifuzz::gen::kernel
