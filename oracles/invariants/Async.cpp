#include "oracles/invariants/Async.h"

#include "oracles/invariants/HappensBefore.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace phifuzz {

/// Passes that only add or move synchronization, and keep every event.
static constexpr StringLiteral threadingPasses[] = {
    "gpu-async-region", "gpu-kernel-outlining",
    "gpu-launch-sink-index-computations"};
/// Passes that may also erase an idle event, or make two tokens one. Any other
/// pass may be right to reorder independent work.
static constexpr StringLiteral cleaningPasses[] = {"canonicalize", "cse",
                                                   "symbol-dce"};

static constexpr unsigned pathsPerFunction = 16;

static bool onlyThreads(const PassStep &step) {
  return llvm::is_contained(threadingPasses, step.name);
}

static bool keepsOrder(const PassStep &step) {
  return onlyThreads(step) || llvm::is_contained(cleaningPasses, step.name);
}

static bool hasAsyncOps(Operation *root) {
  return root
      ->walk([](gpu::AsyncOpInterface) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

static bool applies(Operation *source, ArrayRef<PassStep> passes) {
  return llvm::all_of(passes, keepsOrder) && hasAsyncOps(source);
}

static unsigned countRepeats(gpu::AsyncOpInterface op) {
  OperandRange tokens = op.getAsyncDependencies();
  return tokens.size() -
         SmallPtrSet<Value, 4>(tokens.begin(), tokens.end()).size();
}

/// Waits come and go, so ops are not matched: the source's repeats are a
/// budget.
static std::optional<Violation> checkRepeats(func::FuncOp source,
                                             func::FuncOp result) {
  int budget = 0;
  source.walk([&](gpu::AsyncOpInterface op) { budget += countRepeats(op); });
  Operation *guilty = nullptr;
  result.walk([&](gpu::AsyncOpInterface op) {
    budget -= countRepeats(op);
    if (budget < 0 && !guilty)
      guilty = op;
  });
  if (!guilty)
    return std::nullopt;
  return Violation{
      "no dependency is listed twice",
      (guilty->getName().getStringRef() + " depends on one token twice").str(),
      guilty};
}

/// For each event of `part`, the first event of `whole` that it can be if
/// events were only erased. Nothing if more than that happened.
template <typename Range>
static std::optional<std::vector<const Event *>> embed(Range &&part,
                                                       Range &&whole) {
  std::vector<const Event *> origins;
  auto next = whole.begin();
  for (const Event &event : part) {
    next = std::find_if(next, whole.end(), [&](const Event &candidate) {
      return candidate.name == event.name;
    });
    if (next == whole.end())
      return std::nullopt;
    origins.push_back(&*next++);
  }
  return origins;
}

namespace {
/// The positions of one event in the source and in the result.
struct Match {
  unsigned before;
  unsigned after;
};
} // namespace

/// Matches events by order, since text from another tool has no locations. An
/// event that could be either of two is left out.
static std::vector<Match> matchEvents(const std::vector<Event> &before,
                                      const std::vector<Event> &after) {
  auto earliest = embed(after, before);
  auto latest = embed(llvm::reverse(after), llvm::reverse(before));
  std::vector<Match> matches;
  if (!earliest)
    return matches;
  for (unsigned i = 0; i < after.size(); ++i)
    if (const Event *origin = (*earliest)[i]; origin == latest->rbegin()[i])
      matches.push_back({static_cast<unsigned>(origin - before.data()), i});
  return matches;
}

static Operation *taskOf(Operation *op) {
  while (op && op->getName().getStringRef() != "async.execute")
    op = op->getParentOp();
  return op;
}

/// Each of these orders is kept by other means, so to lose it is another bug.
static const char *ruleBetween(const Event &early, const Event &late) {
  if (taskOf(early.op) != taskOf(late.op))
    return "work stays in order from one task to another";
  return isa<gpu::AsyncOpInterface>(late.op)
             ? "work on the device stays in order"
             : "work is awaited before the host goes on";
}

static std::optional<Violation> checkOrder(const std::vector<Event> &before,
                                           const std::vector<Event> &after,
                                           bool keepsEvents) {
  std::vector<Match> matches = matchEvents(before, after);
  if (keepsEvents && matches.size() != before.size())
    return Violation{"the same work is done",
                     "the result issues other work than the source"};
  for (const Match &late : matches)
    for (const Match &early : llvm::reverse(matches))
      if (before[late.before].follows(early.before) &&
          !after[late.after].follows(early.after))
        return Violation{ruleBetween(before[early.before], before[late.before]),
                         (before[late.before].name + " no longer waits for " +
                          before[early.before].name)
                             .str(),
                         before[late.before].op};
  return std::nullopt;
}

static std::optional<Violation>
checkFunction(func::FuncOp source, func::FuncOp result, bool keepsEvents) {
  if (keepsEvents)
    if (auto violation = checkRepeats(source, result))
      return violation;
  for (unsigned number = 0; number < pathsPerFunction; ++number) {
    Path sourcePath(number);
    Path resultPath(number);
    auto before = traceEvents(source, sourcePath);
    auto after = traceEvents(result, resultPath);
    // Once a pass has rewritten a condition, the two may go different ways.
    if (before && after && sourcePath == resultPath)
      if (auto violation = checkOrder(*before, *after, keepsEvents))
        return violation;
    if (!sourcePath.hasQuestions())
      break;
  }
  return std::nullopt;
}

/// The functions with a body, by their path of symbols.
static std::map<std::string, func::FuncOp> findFunctions(Operation *module) {
  std::map<std::string, func::FuncOp> functions;
  module->walk([&](func::FuncOp function) {
    std::string path;
    for (Operation *op = function; op != module; op = op->getParentOp())
      if (auto name = op->getAttrOfType<StringAttr>("sym_name"))
        path += "@" + name.str();
    if (function.isExternal())
      return;
    // Modules without a name can make a path ambiguous.
    if (auto [entry, isNew] = functions.try_emplace(path, function); !isNew)
      entry->second = nullptr;
  });
  return functions;
}

static std::optional<Violation> check(Operation *source, Operation *result,
                                      ArrayRef<PassStep> passes) {
  bool keepsEvents = llvm::all_of(passes, onlyThreads);
  auto compiled = findFunctions(result);
  for (auto [path, function] : findFunctions(source))
    if (function && compiled[path] && hasAsyncOps(function))
      if (auto violation = checkFunction(function, compiled[path], keepsEvents))
        return violation;
  return std::nullopt;
}

Invariant asyncInvariant() { return {"async", applies, check}; }

} // namespace phifuzz
