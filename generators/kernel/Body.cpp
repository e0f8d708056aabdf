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

namespace {
struct StatementRow {
  Statement *emit;
  unsigned weight;
  /// It has regions, so it stands only above `maxDepth`.
  bool nests = false;
};
} // namespace

static constexpr unsigned maxDepth = 3;

static constexpr StatementRow statementRows[] = {
    {emitScalarOp, 44},
    {emitIdiom, 10},
    // A value that only a lossy op uses would hide its errors.
    {observeUnused, 5},
    {emitFor, 7, true},
    {emitIf, 5, true},
    {emitWhile, 3, true},
    {emitSwitch, 2, true},
    {emitExecuteRegion, 2, true},
    {emitGuardedDivision, 1, true},
    {emitCall, 8},
    {emitLoad, 8},
    {emitStore, 5},
    {emitAlloca, 3},
    {emitView, 3},
    {emitPrivateAtomic, 1},
    {emitVectorOp, 25},
    {emitId, 3},
    {emitBarrier, 5},
    {emitExchange, 10},
    {emitCounterUpdate, 6},
    {emitShuffle, 8},
    {emitReduce, 8},
};

static const StatementRow &drawStatement(Choices &choices) {
  unsigned total = 0;
  for (const StatementRow &row : statementRows)
    total += row.weight;
  const StatementRow *row = statementRows;
  for (uint64_t draw = choices.below(total); draw >= row->weight; ++row)
    draw -= row->weight;
  return *row;
}

void emitStatements(Body &body) {
  // Steering may deny nearly everything, so give up on a long run of nothing.
  for (unsigned idle = 0; body.out.size() < body.limit && idle < 200;) {
    unsigned before = body.out.size();
    const StatementRow &row = drawStatement(body.choices);
    if (!row.nests || body.depth < maxDepth)
      row.emit(body);
    idle = body.out.size() == before ? idle + 1 : 0;
  }
}

} // namespace phifuzz::gen::kernel
