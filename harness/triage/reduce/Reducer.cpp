#include "harness/triage/Reducer.h"

#include "core/CaseFormat.h"
#include "harness/compile/Ir.h"
#include "harness/triage/reduce/Steps.h"
#include "harness/triage/reduce/Surgery.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// Not every verifier looks its symbols up, and a name without an op would be
/// another bug's trigger.
unsigned danglingSymbols(Operation *module) {
  unsigned count = 0;
  module->walk([&](Operation *op) {
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (auto symbol = dyn_cast<SymbolRefAttr>(attribute.getValue()))
        count += !SymbolTable::lookupNearestSymbolFrom(op, symbol);
  });
  return count;
}

using namespace reducer;

using Step = void (*)(Draft &, Edits &);

/// Halves the chunks in which edits are tried, from all at once to one by one.
/// `attempt` makes the edits of a range, and says whether that was kept.
void halve(function_ref<size_t()> countEdits,
           function_ref<bool(size_t, size_t)> attempt, size_t largest,
           size_t smallest) {
  size_t count = countEdits();
  for (size_t chunk = std::min(largest, count); chunk >= smallest;
       chunk = chunk == 1 ? 0 : std::min((chunk + 1) / 2, count))
    for (size_t begin = 0; begin < count;) {
      if (attempt(begin, std::min(begin + chunk, count)))
        count = countEdits();
      else
        begin += chunk;
    }
}

/// What must fall for a candidate to be tried, which also ends the search.
struct Size {
  size_t ops = 0;
  /// Constants are plainer than loads, and loads than anything else.
  size_t intricacy = 0;
  /// Of the shaped values: their extents, and one for an unusual element.
  size_t bulk = 0;
  size_t characters = 0;
  std::string text;

  void setText(std::string caseText) {
    text = std::move(caseText);
    // No flags are plainer than one with a shorter name.
    characters = text.size() - strlen("none") * StringRef(text).count("<none>");
  }

  auto operator<=>(const Size &) const = default;
};

Size measure(Operation *module) {
  Size size;
  module->walk([&](Operation *op) {
    ++size.ops;
    if (!isConstant(op))
      size.intricacy += isNamed(op, "memref.load") ? 1 : 2;
    size.intricacy += op->getNumSuccessors();
    for (Type type :
         llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
      if (auto shaped = dyn_cast<ShapedType>(type);
          shaped && shaped.hasRank()) {
        size.bulk += !isPlainElement(shaped.getElementType());
        for (int64_t extent : shaped.getShape())
          size.bulk += std::max<int64_t>(extent, 0);
      }
  });
  return size;
}

/// Holds the smallest failing case so far.
class Search {
public:
  Search(Case failing, Pipeline pipeline, Ir module, StillFails stillFails,
         function_ref<bool()> isSpent)
      : best(std::move(failing)), pipeline(std::move(pipeline)),
        module(std::move(module)), size(measure(this->module.get())),
        stillFails(stillFails), isSpent(isSpent) {
    size.setText(formatCase(best));
  }

  /// Tries the step's edits one by one.
  void singly(Step step) { run(step, 1, 1); }

  /// Tries them in chunks, of `smallest` at the least. For steps whose edits
  /// can be combined.
  void inChunks(Step step, size_t smallest = 1) {
    run(step, SIZE_MAX, smallest);
  }

  void toFixedPoint(function_ref<void()> round) {
    for (size_t before = SIZE_MAX; before != improvements;) {
      before = improvements;
      round();
    }
  }

  const Case &result() const { return best; }

private:
  void run(Step step, size_t largest, size_t smallest);
  bool attempt(Step step, size_t begin, size_t end);

  Case best;
  Pipeline pipeline;
  Ir module;
  Size size;
  StillFails stillFails;
  function_ref<bool()> isSpent;
  llvm::DenseSet<uint64_t> tried;
  size_t improvements = 0;
};

void Search::run(Step step, size_t largest, size_t smallest) {
  if (isSpent())
    return;
  halve(
      [&] {
        Draft draft(best, pipeline, module.get());
        Edits edits;
        step(draft, edits);
        return edits.size();
      },
      [&](size_t begin, size_t end) {
        return !isSpent() && attempt(step, begin, end);
      },
      largest, smallest);
}

bool Search::attempt(Step step, size_t begin, size_t end) {
  Draft draft(best, pipeline, module.get());
  Edits edits;
  step(draft, edits);
  for (size_t i = begin; i < end; ++i)
    edits[i]();
  draft.sweep();
  Size smaller = measure(draft.module.get());
  if (smaller > size ||
      danglingSymbols(draft.module.get()) > danglingSymbols(module.get()))
    return false;

  Case &candidate = draft.settings;
  candidate.program = printGeneric(draft.module.get());
  candidate.pipeline = formatPipeline(draft.pipeline);
  // Only another pipeline is sure to leave the same right answers.
  if (draft.pipeline == pipeline) {
    if (formatCase(candidate) == size.text)
      return false;
    candidate.expectedBuffers.clear();
    candidate.expectedResults.clear();
  }
  smaller.setText(formatCase(candidate));
  if (smaller >= size ||
      !tried.insert(llvm::xxh3_64bits(smaller.text) >> 1).second ||
      !stillFails(candidate))
    return false;

  best = std::move(candidate);
  pipeline = std::move(draft.pipeline);
  module = std::move(draft.module);
  size = std::move(smaller);
  ++improvements;
  return true;
}

/// The same step without cleaning up, for a bug that an unused op still shows.
template <Step step>
void keepingUnused(Draft &draft, Edits &edits) {
  draft.keepUnused = true;
  step(draft, edits);
}

/// The steps that take the most away for the fewest candidates.
void cutDown(Search &search) {
  search.inChunks(dropPasses);
  search.singly(unwrapPasses);
  search.singly(shrinkLaunch);
  search.inChunks(deleteRoots);
  search.inChunks(deleteOps, 16);
  search.inChunks(forwardFirstOperands, 4);
}

void shrinkProgram(Search &search) {
  for (Step step : {dropFunctionResults, replaceByArgument, unwrapSequences,
                    simplifyBranches, inlineRegions, forwardOperands,
                    inlineCalls, dropCarriedValues})
    search.singly(step);
  search.inChunks(keepingUnused<deleteRoots>);
  for (Step step : {deleteOps, removeBlocks, dropBlockArguments, dropRegions})
    search.singly(step);
}

/// The steps with many candidates for each op, which wait for a small program.
void polish(Search &search) {
  for (Step step :
       {storeIntermediate, returnIntermediate, replaceByConstant,
        replaceByEarlierValue, replaceByLoad, dropFunctionArguments,
        dropOperands, dropAttributes, simplifyConstants, dropPasses,
        dropPassOptions, shrinkLaunch, shrinkExtents, simplifyElements})
    search.singly(step);
  for (Step step :
       {keepingUnused<dropFunctionResults>, keepingUnused<inlineRegions>,
        keepingUnused<dropCarriedValues>, keepingUnused<simplifyBranches>,
        keepingUnused<removeBlocks>, keepingUnused<dropBlockArguments>})
    search.singly(step);
  search.inChunks(shrinkTarget);
  search.inChunks(zeroInputs);
  search.singly(simplifyInputs);
}

/// Whether the case is a finding only because its `invalid` line says so. The
/// predicate then cannot tell when an edit has made the program valid.
bool restsOnItsWord(Case testCase, StillFails stillFails) {
  if (testCase.invalid.empty())
    return false;
  testCase.invalid.clear();
  return !stillFails(testCase);
}

/// Deletes chunks of a list of one of the case's parts for as long as that
/// works. `assemble` puts a list into a case.
template <typename T>
void shrinkList(Case &best, std::vector<T> items, StillFails stillFails,
                function_ref<void(Case &, ArrayRef<T>)> assemble) {
  llvm::StringSet<> tried;
  for (size_t before = SIZE_MAX; before != items.size();) {
    before = items.size();
    halve([&] { return items.size(); },
          [&](size_t begin, size_t end) {
            std::vector<T> fewer = items;
            fewer.erase(fewer.begin() + begin, fewer.begin() + end);
            Case candidate = best;
            assemble(candidate, fewer);
            if (!tried.insert(formatCase(candidate)).second ||
                !stillFails(candidate))
              return false;
            items = std::move(fewer);
            best = std::move(candidate);
            return true;
          },
          SIZE_MAX, 1);
  }
}

} // namespace

Case reduceText(const Case &failing, StillFails stillFails) {
  Case best = failing;
  if (restsOnItsWord(best, stillFails))
    return best;
  if (auto pipeline = llvm::expectedToOptional(parsePipeline(best.pipeline)))
    shrinkList<PassStep>(best, *pipeline, stillFails,
                         [](Case &candidate, ArrayRef<PassStep> passes) {
                           candidate.pipeline = formatPipeline(passes);
                         });
  if (isBytecode(failing.program))
    return best;
  SmallVector<StringRef> lines;
  StringRef(failing.program).split(lines, '\n', -1, /*KeepEmpty=*/false);
  shrinkList<StringRef>(best, {lines.begin(), lines.end()}, stillFails,
                        [](Case &candidate, ArrayRef<StringRef> kept) {
                          candidate.program = llvm::join(kept, "\n") + '\n';
                          candidate.expectedBuffers.clear();
                          candidate.expectedResults.clear();
                        });
  return best;
}

Case reduce(const Case &failing, MLIRContext &context, StillFails stillFails,
            function_ref<bool()> isSpent) {
  auto isOver = [&] { return isSpent && isSpent(); };
  if (isOver())
    return failing;
  llvm::scope_exit restore(
      [&context, allowed = context.allowsUnregisteredDialects()] {
        context.allowUnregisteredDialects(allowed);
      });
  context.allowUnregisteredDialects();
  FirstError silence(context);

  Ir module = parseUnverified(failing.program, context);
  auto pipeline = llvm::expectedToOptional(parsePipeline(failing.pipeline));
  if (!module || !pipeline)
    return reduceText(failing, stillFails);
  Case start = failing;
  start.program = printGeneric(module.get());
  start.pipeline = formatPipeline(*pipeline);
  if (!stillFails(start))
    return reduceText(failing, stillFails);

  Search search(start, *pipeline, module, stillFails, isOver);
  if (restsOnItsWord(start, stillFails)) {
    search.toFixedPoint([&] { search.inChunks(deleteBystanders); });
    return search.result();
  }
  cutDown(search);
  search.toFixedPoint([&] {
    search.toFixedPoint([&] { shrinkProgram(search); });
    polish(search);
  });
  return search.result();
}

} // namespace phifuzz
