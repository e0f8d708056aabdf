#include "harness/triage/Triage.h"

#include "core/CaseFormat.h"
#include "harness/compile/Ir.h"
#include "harness/input/PipelineChoice.h"
#include "harness/meaning/OwnOps.h"
#include "harness/triage/Identity.h"
#include "harness/triage/Reducer.h"
#include "harness/triage/Witness.h"
#include "harness/triage/known/Derive.h"
#include "harness/triage/known/Excerpt.h"

#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace std::chrono_literals;
using llvm::StringRef;

namespace phifuzz {
namespace {

/// While a hang is reduced, a candidate that takes this long counts as one.
constexpr std::chrono::milliseconds hangWhileReducing = 150ms;
constexpr unsigned triesForUnknownPass = 50;

bool isOnSpirvPath(const Case &testCase, const Finding &finding) {
  StringRef before = StringRef(testCase.pipeline).split(finding.pass).first;
  return StringRef(finding.pass).contains("spirv") ||
         before.contains("spirv") ||
         StringRef(testCase.program).contains("spirv.module");
}

Case shrink(Sandbox &sandbox, const Case &testCase, Witness &witness,
            TriageOptions options) {
  if (options.attempts == 0)
    return testCase;
  // Without an entry point a binary would be invalid whatever else is mended.
  auto makesEntryPoint = [](const Case &some) {
    return StringRef(some.pipeline).contains("spirv-lower-abi-attrs");
  };
  bool needsEntryPoint =
      witness.finding.kind == Kind::InvalidSpirv && makesEntryPoint(testCase);
  // Whether a listed bug is still itself is asked only at the end.
  bool isBrisk = options.isBrisk && !witness.mayBeHidden;
  auto stillFails = [&](const Case &candidate) {
    if (options.attempts == 0 ||
        (needsEntryPoint && !makesEntryPoint(candidate)))
      return false;
    --options.attempts;
    bool fails =
        isBrisk ? witness.showsPlace(candidate) : witness.shows(candidate);
    if (options.onAttempt && !options.onAttempt(candidate, fails))
      options.attempts = 0;
    return fails;
  };
  auto isSpent = [&] { return options.attempts == 0; };
  if (witness.finding.pass == stage::parse)
    return reduceText(testCase, stillFails);
  llvm::SaveAndRestore timeout(sandbox.timeout, hangWhileReducing);
  // A candidate of another finding may hang too, and must not take long over
  // it.
  llvm::SaveAndRestore patience(sandbox.patience);
  if (witness.finding.kind != Kind::Hang) {
    sandbox.timeout =
        std::min(timeout.get(), hangWhileReducing + 4 * witness.duration);
    // A pass may unroll one into a binary that takes a minute to validate.
    sandbox.patience = 1s + 10 * witness.duration;
  }
  mlir::MLIRContext &context = sandbox.toolchain().context();

  Case current = testCase;
  // Many candidates never end, and each would use up all its fuel.
  llvm::SaveAndRestore impatience(witness.isImpatient, true);
  llvm::SaveAndRestore thoroughness(witness.isThorough, false);
  // With its inputs open a candidate may show the bug on any of them, which
  // lets far more of the program go.
  if (witness.finding.inputs) {
    Case open = testCase;
    open.inputs.args.clear();
    open.expectedBuffers.clear();
    open.expectedResults.clear();
    current.inputs = *witness.finding.inputs;
    if (!isBrisk && witness.shows(open))
      current = open;
    else if (!witness.shows(current)) {
      witness.isImpatient = false;
      // Only a longer search finds the input of a case that states none.
      witness.isThorough = current.inputs.args.empty();
    }
  }
  current = reduce(current, context, stillFails, isSpent);
  // In a conversion, the first op with a wrong value may be innocent. Then a
  // smaller case goes wrong without it.
  if (witness.finding.kind == Kind::WrongResult && !witness.finding.known &&
      hasNamedPattern(witness.finding) &&
      // A user's op was blamed by experiment, and its neighbours may have bugs
      // of their own.
      (witness.finding.op.empty() ||
       isUpstreamDialect(StringRef(witness.finding.op).split('.').first))) {
    llvm::SaveAndRestore loose(witness.mayMove, true);
    current = reduce(current, context, stillFails, isSpent);
  }
  if (!current.inputs.args.empty() || !witness.finding.inputs ||
      witness.finding.inputs->args.empty() || !witness.shows(current) ||
      !witness.finding.inputs)
    return current;
  Case pinned = current;
  pinned.inputs = *witness.finding.inputs;
  return witness.shows(pinned) ? reduce(pinned, context, stillFails, isSpent)
                               : current;
}

/// The case from the IR that its guilty pass is given, if that ends up smaller.
/// It drops the scripts of the passes before.
Case startLater(Sandbox &sandbox, const Case &reduced, Witness &witness,
                const TriageOptions &options) {
  constexpr unsigned smallEnough = 10;
  unsigned ops = countCaseOps(sandbox, reduced, witness.finding);
  if (ops <= smallEnough || witness.finding.passes.first == 0 ||
      witness.finding.kind == Kind::Hang || witness.finding.inDriver)
    return reduced;
  Finding before = witness.finding;
  Case later = Excerpt(sandbox, reduced, witness.finding).part;
  later.allowUnregistered = reduced.allowUnregistered;
  if (witness.shows(later)) {
    later = shrink(sandbox, later, witness, options);
    if (countCaseOps(sandbox, later, witness.finding) < ops)
      return later;
  }
  witness.finding = before;
  return reduced;
}

/// The case with the rest of the lowering after its passes, if it then shows
/// the bug in a binary. The case that was found may have been refused further
/// down, for an op that is now gone.
Case lowerToBinary(const Case &testCase, Witness &witness) {
  Pipeline steps = llvm::cantFail(parsePipeline(testCase.pipeline));
  for (const PassStep &step : llvm::cantFail(parsePipeline(endOfLowering)))
    if (!StringRef(testCase.pipeline).contains(step.name))
      steps.push_back(step);
  Case lowered = testCase;
  lowered.pipeline = formatPipeline(steps);
  // Every driver takes SPIR-V 1.3.
  lowered.program = llvm::Regex("spirv\\.vce<v1\\.[4-9]")
                        .sub("spirv.vce<v1.3", lowered.program);
  return witness.shows(lowered) && witness.outcome.executed.spirv ? lowered
                                                                  : testCase;
}

/// The case as it will be read from its file.
Case readBack(const Case &testCase) {
  return llvm::expectedToOptional(
             parseCase(formatCase(testCase), testCase.file))
      .value_or(testCase);
}

/// A crash comes before any run, so its reduction may delete the entry. Once
/// the bug is fixed, the case must still be one that can be checked.
void forgetLostEntry(Case &testCase, mlir::MLIRContext &context) {
  FirstError silence(context);
  Ir module = parseUnverified(testCase.program, context);
  auto isEntry = [&](mlir::Operation *op) {
    auto name = op->getAttrOfType<mlir::StringAttr>("sym_name");
    return name && name == testCase.inputs.entry ? mlir::WalkResult::interrupt()
                                                 : mlir::WalkResult::advance();
  };
  if (!module || module->walk(isEntry).wasInterrupted())
    return;
  testCase.inputs = {};
  testCase.expectedBuffers.clear();
  testCase.expectedResults.clear();
}

/// Whether a case carries meanings that no op of its program needs.
bool hasIdleMeanings(const Case &testCase, mlir::MLIRContext &context) {
  FirstError silence(context);
  Ir module = testCase.meanings.empty()
                  ? nullptr
                  : parseUnverified(testCase.program, context);
  return module && opsWithoutRule(module.get()).empty();
}

Case asSaved(Case testCase, const Finding &finding, Assessor &assessor) {
  testCase.history = {.finds = nameOf(finding.kind).str(),
                      .releases = {assessor.sandbox.toolchain().release()},
                      .driver = finding.inDriver ? finding.pass : "",
                      .id = finding.id};
  if (const KnownBug *bug = assessor.precedents->findBug(finding.id))
    for (const Antidote &antidote : bug->antidotes)
      testCase.history.antidotes.push_back(antidote.text);
  return readBack(testCase);
}

Report reportOn(Sandbox &sandbox, const Case &shown, const Finding &seen) {
  Report report{.finding = seen,
                .testCase = shown,
                .ops = countCaseOps(sandbox, shown, seen)};
  if (seen.kind != Kind::Hang)
    std::tie(report.before, report.after) = sandbox.printAround(shown, seen);
  return report;
}

/// A new finding gets its antidote, which moves the lines of the saved case.
Report finish(Assessor &assessor, Case saved, Witness &witness) {
  Finding &finding = witness.finding;
  if (finding.listedAs.empty()) {
    const Case *own = assessor.caseOfHidden(finding.id);
    Finding alone = finding;
    if (own)
      alone.passes = {0, finding.passes.end - finding.passes.first};
    saved.history.id = finding.id;
    saved.history.antidotes = {
        deriveAntidote(assessor.sandbox, own ? *own : saved, alone)};
    finding.line += finding.line > 0;
    saved = readBack(saved);
  }
  return reportOn(assessor.sandbox, saved, finding);
}

/// Whether what is saved shows the bug to `check`, in a process of its own.
bool confirms(Assessor &assessor, const Case &saved, Witness &witness,
              Effort effort, bool isBrisk = false) {
  // By chance, the compiler may go wrong just when the baseline does not.
  bool isDoubtful = !witness.finding.known &&
                    witness.finding.kind != Kind::Hang &&
                    !assessor.precedents->baselines.empty();
  effort.looksPastKnown = witness.mayBeHidden;
  for (unsigned showing = 0; showing < (isDoubtful ? 3 : 1); ++showing) {
    if (!isBrisk)
      assessor.precedents->rest();
    if (!witness.shows(saved, effort))
      return false;
  }
  return true;
}

/// Reduces the case on stock MLIR, if that has the bug too.
std::optional<Case> shrinkOnStandIn(Assessor &assessor, const Case &testCase,
                                    const Finding &finding,
                                    TriageOptions options) {
  // Each look at a hang takes a time-out, and stock MLIR has no driver here.
  const ToolchainTraits &traits = assessor.sandbox.toolchain().traits;
  if (traits.runsInProcess || traits.isWhole || finding.kind == Kind::Hang ||
      finding.inDriver)
    return std::nullopt;
  Assessor stock = assessor.standIn();
  if (!options.isBrisk && options.attempts > 0)
    options.attempts =
        std::max(options.attempts,
                 stock.sandbox.toolchain().traits.attemptsPerReduction);
  for (const Finding &own :
       llvm::expectedToOptional(stock.assess(testCase, effortToShow(finding)))
           .value_or(Outcome())
           .findings)
    if (own.pass == finding.pass && own.known == finding.known &&
        failAlike(own, finding))
      return triage(stock, testCase, own, options).testCase;
  return std::nullopt;
}

} // namespace

Report unreduced(const Case &testCase, const Finding &finding,
                 Assessor &assessor) {
  Report report{.finding = finding,
                .testCase = asSaved(testCase, finding, assessor),
                .ops = countCaseOps(assessor.sandbox, testCase, finding)};
  // Its directives have moved its lines.
  report.finding.line = report.finding.column = 0;
  return report;
}

unsigned countCaseOps(Sandbox &sandbox, const Case &testCase,
                      const Finding &finding) {
  mlir::MLIRContext &context = sandbox.toolchain().context();
  FirstError silence(context);
  // This process must not meet a crash of the parser.
  Ir module = finding.pass == stage::parse
                  ? nullptr
                  : parseUnverified(testCase.program, context);
  return module ? countOps(module.get())
                : StringRef(testCase.program).count('\n');
}

Report confirm(Assessor &assessor, const Case &testCase,
               const Finding &finding) {
  Witness witness(assessor, finding);
  // Only a thorough look tells a hang from a pass that is slow.
  bool repeats =
      (finding.kind != Kind::Hang &&
       confirms(assessor, testCase, witness, effortToShow(finding))) ||
      confirms(assessor, testCase, witness, Effort::full());
  Report report =
      unreduced(testCase, repeats ? witness.finding : finding, assessor);
  report.finding.flaky |= !repeats;
  report.isOnlySlow = !repeats && witness.outcome.slowPass == finding.pass;
  return report;
}

Report triage(Assessor &assessor, const Case &testCase, const Finding &finding,
              const TriageOptions &options) {
  Sandbox &sandbox = assessor.sandbox;
  Witness witness(assessor, finding);
  auto conclude = [&](const Case &choice) -> std::optional<Report> {
    Case saved = asSaved(choice, witness.finding, assessor);
    Effort effort =
        options.isBrisk ? effortToShow(witness.finding) : Effort::full();
    effort.drivers = true;
    if (!confirms(assessor, saved, witness, effort, options.isBrisk))
      return std::nullopt;
    saved.history.finds = nameOf(witness.finding.kind);
    return finish(assessor, saved, witness);
  };
  auto giveUp = [&] {
    Report report = unreduced(testCase, finding, assessor);
    report.finding.flaky = true;
    report.isOnlySlow = witness.outcome.slowPass == finding.pass;
    return report;
  };
  if (std::optional<Case> reduced =
          shrinkOnStandIn(assessor, testCase, finding, options)) {
    // One of the two may hide the pattern.
    llvm::SaveAndRestore loose(witness.mayMove, true);
    if (std::optional<Report> report = conclude(*reduced))
      return *report;
  }

  if (!options.isBrisk)
    assessor.precedents->rest();
  // Only a compilation that goes wrong again can name the pass. Each leaves
  // the heap in another state for the next.
  unsigned tries = finding.pass == stage::unknown ? triesForUnknownPass : 1;
  Case start = testCase;
  {
    // Its first blame may have been a stand-in's.
    llvm::SaveAndRestore loose(witness.mayMove,
                               !sandbox.toolchain().traits.givesSnapshots &&
                                   !sandbox.options.isWhole());
    while (tries > 0 && !witness.shows(start)) {
      // It may have come from a longer search for inputs.
      if (!finding.inputs || std::exchange(witness.isThorough, true))
        --tries;
    }
  }
  if (tries == 0)
    return giveUp();
  // What is behind a known bug mostly shows without it too.
  if (const Case *hidden = assessor.caseOfHidden(witness.finding.id))
    if (Case own = *hidden; witness.shows(own))
      start = own;
  witness.mayBeHidden = assessor.caseOfHidden(witness.finding.id) ||
                        witness.outcome.findings.empty();
  // A bug in the lowering keeps its binary, so that a driver can show it.
  witness.mustRunBinary = witness.outcome.executed.spirv &&
                          !sandbox.options.isWhole() &&
                          isOnSpirvPath(start, finding);

  // A case that the compiler's own runtime gets wrong makes the better report.
  if (sandbox.options.isWhole() && finding.kind == Kind::WrongResult &&
      options.attempts > 0) {
    witness.needsDevice = true;
    witness.needsDevice = witness.shows(start);
  }

  // A pass may keep state, so that only its first run goes wrong.
  if (sandbox.toolchain().traits.runsInProcess && !options.isBrisk &&
      options.attempts > 0 && finding.kind != Kind::Hang && !finding.inDriver)
    witness.needsFreshProcess = !witness.shows(start);

  Case reduced = shrink(sandbox, start, witness, options);
  if (!witness.mustRunBinary && !options.isBrisk && !sandbox.options.isWhole())
    reduced = startLater(sandbox, reduced, witness, options);
  if (finding.kind == Kind::WrongResult && !witness.mustRunBinary &&
      !sandbox.options.isWhole() &&
      StringRef(finding.pass).ends_with("-to-spirv"))
    reduced = lowerToBinary(reduced, witness);
  if (!reduced.inputs.entry.empty() && finding.pass != stage::parse)
    forgetLostEntry(reduced, sandbox.toolchain().context());
  Case tidy = reduced;
  if (start.invalid.empty() && finding.pass != stage::parse &&
      finding.pass != stage::verify)
    tidy.program = sandbox.tidy(reduced);
  // A pass may still make such ops, and then the next choice has them.
  if (finding.pass != stage::parse &&
      hasIdleMeanings(reduced, sandbox.toolchain().context()))
    tidy.meanings = {};
  for (const Case &choice : {tidy, reduced, start})
    if (std::optional<Report> report = conclude(choice))
      return *report;
  return giveUp();
}

} // namespace phifuzz
