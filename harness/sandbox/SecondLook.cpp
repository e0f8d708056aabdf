#include "harness/sandbox/SecondLook.h"

#include "core/SharedArray.h"
#include "core/Wording.h"
#include "harness/blame/Blame.h"
#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/compile/LinkedToolchain.h"
#include "harness/compile/Names.h"
#include "harness/compile/RewriteLog.h"
#include "harness/sandbox/Sandbox.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// The pattern since which the IR has not verified, kept where it outlives a
/// crash. It has no name and no op if the pass gave its patterns invalid IR.
struct Culprit {
  bool isFound;
  char pattern[256];
  char op[96];
  char diagnostic[256];
};

/// Verifies the program after each change that a greedy driver's pattern makes.
class Watcher : public ActionObserver {
public:
  Watcher(StringRef pass, Culprit &culprit) : pass(pass), culprit(culprit) {}

  void run(function_ref<void()> transform, const tracing::Action &action,
           StringRef running) override {
    bool isIteration = action.getTag() == "GreedyPatternRewriteIteration";
    bool isPattern = inGreedyDriver && action.getTag() == "apply-pattern";
    llvm::SaveAndRestore greedy(inGreedyDriver, isIteration);
    if (running != pass || !(isIteration || isPattern))
      return transform();
    IRUnit unit = action.getContextIRUnits().front();
    Operation *op = isPattern ? cast<Operation *>(unit)
                              : cast<Region *>(unit)->getParentOp();
    Operation *module = op;
    while (module->getParentOp())
      module = module->getParentOp();
    Culprit suspect{.isFound = true};
    SmallString<256> name;
    // That is how an iteration ends.
    copyText(isPattern ? shortName(patternOf(action, name))
                       : "region simplification",
             suspect.pattern);
    copyText(op->getName().getStringRef(), suspect.op);
    look(module, {.isFound = true});
    transform();
    look(module, suspect);
  }

private:
  void look(Operation *module, const Culprit &suspect) {
    size_t now = fingerprint(module);
    if (std::exchange(seen, now) == now)
      return;
    // The verifier may be the one to die.
    bool wasValid = isValid;
    if (wasValid)
      culprit = suspect;
    FirstError error(*module->getContext());
    isValid = !usesErasedValue(module) && succeeded(verify(module));
    if (isValid)
      culprit = {};
    else if (wasValid)
      copyText(error.message, culprit.diagnostic);
  }

  StringRef pass;
  Culprit &culprit;
  size_t seen = 0;
  bool isValid = true;
  bool inGreedyDriver = false;
};

/// For the next fork to pick up.
Watcher *watcher = nullptr;

llvm::Expected<Outcome> compileWatched(const Case &testCase, Effort,
                                       Toolchain &toolchain, const Drivers &) {
  observeActions(watcher);
  llvm::consumeError(toolchain.compile(testCase, {}).takeError());
  return Outcome();
}

bool isWorthWatching(const Finding &crash) {
  return crash.symptom == Symptom::BadMemory || !crash.op.empty() ||
         crash.cause.empty();
}

void blameEarlierPattern(Sandbox &sandbox, const Case &testCase,
                         Finding &crash) {
  SharedArray<Culprit> shared(1);
  const Culprit &culprit = shared[0];
  Watcher own(crash.pass, shared[0]);
  llvm::SaveAndRestore chosen(watcher, &own);
  llvm::SaveAndRestore examiner(sandbox.examiner, &compileWatched);
  sandbox.rest();
  llvm::consumeError(
      sandbox
          .examine(testCase,
                   {.blames = false,
                    .heap = crash.onGuardedHeap ? Heap::Guarded : Heap::Plain})
          .takeError());
  sandbox.rest();
  if (!culprit.isFound)
    return;
  crash.pattern = culprit.pattern;
  crash.op = culprit.op;
  crash.symptom = Symptom::AfterInvalidIr;
  crash.cause = generalize(culprit.diagnostic);
  crash.summary += ", on IR that was left invalid";
}

} // namespace

Outcome traceCrashBack(Sandbox &sandbox, const Case &testCase,
                       Outcome outcome) {
  if (outcome.findings.size() != 1 || outcome.findings[0].kind != Kind::Crash)
    return outcome;
  Finding &crash = outcome.findings[0];
  Pipeline passes = llvm::cantFail(parsePipeline(testCase.pipeline));
  if (!testCase.invalid.empty() || crash.inDriver ||
      crash.passes.end != crash.passes.first + 1)
    return outcome;
  passes.resize(crash.passes.first);
  if (!passes.empty()) {
    Case prefix = testCase;
    prefix.pipeline = formatPipeline(passes);
    auto earlier = llvm::expectedToOptional(sandbox.examine(prefix, {}));
    if (earlier && llvm::any_of(earlier->findings, leavesProgramUndefined))
      return std::move(*earlier);
  }
  if (isWorthWatching(crash))
    blameEarlierPattern(sandbox, testCase, crash);
  return outcome;
}

} // namespace phifuzz
