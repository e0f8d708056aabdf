#include "harness/examine/SecondLook.h"

#include "core/SharedArray.h"
#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/compile/LinkedToolchain.h"
#include "harness/compile/Names.h"
#include "harness/compile/RewriteLog.h"
#include "harness/examine/Blame.h"
#include "harness/examine/CrashReport.h"
#include "harness/examine/Sandbox.h"
#include "harness/examine/SharedCode.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// The pattern since which the IR has not verified, kept where it outlives a
/// crash. `op` is empty if there is none.
struct Culprit {
  char pattern[256];
  char op[96];
  char diagnostic[256];
  bool hasUnclearDims;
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
    Culprit suspect{.hasUnclearDims = hasUnclearDroppedDims(op)};
    SmallString<256> name;
    // That is how an iteration ends.
    copyText(isPattern ? shortName(patternOf(action, name))
                       : "region simplification",
             suspect.pattern);
    copyText(op->getName().getStringRef(), suspect.op);
    look(module, {});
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
  // Corrupt memory strikes anywhere, so the pass is the steadier name.
  if (crash.cause == corruptionCause ||
      (crash.cause.empty() && crash.op.empty()))
    return runsAllPatterns(crash.pass);
  return !crash.op.empty() ||
         llvm::any_of(crash.evidence, [](const Evidence &frame) {
           return StringRef(frame.text).ends_with("Greedily");
         });
}

void blameMissingCheck(StringRef rule, Finding &crash) {
  if (crash.pass != "verify" || !StringRef(crash.cause).contains("Op::get"))
    return;
  crash.typeClass = missingCheck;
  crash.cause = rule;
}

void blameEarlierPattern(Sandbox &sandbox, const Case &testCase,
                         Finding &crash) {
  SharedArray<Culprit> shared(1);
  const Culprit &culprit = shared[0];
  Watcher own(crash.pass, shared[0]);
  llvm::SaveAndRestore chosen(watcher, &own);
  llvm::SaveAndRestore examiner(sandbox.examiner, &compileWatched);
  sandbox.rest();
  llvm::consumeError(sandbox.examine(testCase, {.blames = false}).takeError());
  sandbox.rest();
  if (!culprit.op[0])
    return;
  crash.pattern = culprit.pattern;
  crash.op = culprit.op;
  crash.cause = (afterInvalidIr + culprit.diagnostic).str();
  crash.summary += ", on IR that the pattern left invalid";
  if (culprit.hasUnclearDims)
    blameDroppedDims(crash);
}

} // namespace

bool runsAllPatterns(StringRef pass) {
  return pass == "canonicalize" || pass == "inline";
}

bool needsFreshFork(const Outcome &outcome) {
  return llvm::any_of(outcome.findings, [](const Finding &finding) {
    return finding.pass == unknownPass;
  });
}

Outcome traceCrashBack(Sandbox &sandbox, const Case &testCase,
                       Outcome outcome) {
  if (outcome.findings.size() != 1 || outcome.findings[0].kind != Kind::Crash)
    return outcome;
  Finding &crash = outcome.findings[0];
  if (!testCase.invalid.empty()) {
    blameMissingCheck(testCase.invalid, crash);
    return outcome;
  }
  Pipeline passes = passesThrough(crash.pass, testCase.pipeline);
  if (passes.empty())
    return outcome;
  passes.pop_back();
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
