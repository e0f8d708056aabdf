#include "harness/examine/Behaviour.h"

#include "core/Errors.h"
#include "core/Wording.h"
#include "harness/blame/BinaryBlame.h"
#include "harness/blame/Blame.h"
#include "harness/blame/OpClasses.h"
#include "harness/compile/ForeignText.h"
#include "harness/compile/Ir.h"
#include "harness/examine/NativeDriver.h"
#include "harness/meaning/Elaborator.h"
#include "oracles/script/Script.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Config/llvm-config.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {

void giveUp(Outcome &outcome, Verdict verdict, StringRef reason) {
  if (outcome.verdict != Verdict::Ok)
    return;
  outcome.verdict = verdict;
  outcome.reason = reason.str();
  outcome.op = quotedOp(reason).str();
}

bool BehaviourCheck::referenceCannotRun() const {
  return !baseline->hasEntry() || baseline->obstacle().kind == Obstacle::Lack;
}

Error BehaviourCheck::startBaseline() {
  baselineOptions.narrowIndex =
      libertiesOf(trace.pipeline, trace.source.get()) & NarrowsIndex;
  baselineOptions.isImpatient = effort.isImpatient;
  baselineOptions.isThorough = effort.isThorough;
  baselineOptions.fuel = effort.limits.fuel;
  baselineOptions.memoryBytes = effort.limits.memoryBytes;
  if (Error error =
          Elaborator::create(compilation.testCase, compilation.toolchain)
              .moveInto(elaborator))
    return error;
  baselineOptions.elaborate =
      std::bind_front(&Elaborator::elaborate, elaborator);
  if (StringRef text = compilation.testCase.treatment.guardedProgram;
      !text.empty())
    guarded = parseUnverified(text, compilation.toolchain.context());
  if (Error error = Baseline::create(compilation.testCase,
                                     (guarded ? guarded : trace.source).get(),
                                     baselineOptions)
                        .moveInto(baseline))
    return error;
  if (!elaborator->failure.empty() && !runnableBaseline())
    giveUp(outcome, Verdict::Inconclusive, elaborator->failure);
  if (baseline->hasEntry() && referenceCannotRun())
    startFromLaterStage();
  return Error::success();
}

void BehaviourCheck::startFromLaterStage() {
  const Case &testCase = compilation.testCase;
  for (size_t step = 1;
       step <= trace.pipeline.size() && step <= compilation.stages().size();
       ++step) {
    if (compilation.before(step) == compilation.before(step - 1))
      continue;
    auto later =
        Baseline::create(testCase, compilation.before(step), baselineOptions);
    if (!later) {
      // Otherwise the directives do not fit that stage's signature.
      Problem problem = takeProblem(later.takeError());
      if (problem.status != ExitBroken)
        continue;
      return outcome.findings.push_back({.pass = trace.pipeline[step - 1].name,
                                         .op = baseline->obstacle().op,
                                         .summary = problem.message,
                                         .inputs = testCase.inputs,
                                         .symptom = Symptom::WrongNumber,
                                         .passes = {0, unsigned(step)}});
    }
    if (!(*later)->hasEntry() || !(*later)->inconclusive().empty())
      continue;
    lackInSource = baseline->inconclusive();
    outcome.op = baseline->obstacle().op;
    baseline = std::move(*later);
    baselineStep = step;
    return;
  }
}

/// The passes before the baseline's stage are checked only by `expect` lines.
void BehaviourCheck::noteUncomparedPasses() {
  const Case &testCase = compilation.testCase;
  if (baselineStep == 0)
    return;
  if (!testCase.expectedBuffers.empty() || !testCase.expectedResults.empty())
    return outcome.oracles.push_back("expected values");
  std::string op = outcome.op;
  giveUp(outcome, Verdict::Inconclusive,
         lackInSource + ", so what " + trace.pipeline[baselineStep - 1].name +
             " made of it was not compared; give its inputs and right results "
             "in argN, resultN and expectN lines");
  outcome.op = op;
}

void BehaviourCheck::reportWrongResult(Finding finding,
                                       const Comparison &difference) {
  finding.summary = difference.summary;
  finding.evidence.insert(finding.evidence.begin(), difference.evidence.begin(),
                          difference.evidence.end());
  if (elaborator->hasUsedFolder && !finding.inDriver)
    finding.evidence.push_back(
        {"meaning",
         "from the folders of your ops, so a folder may be what is wrong"});
  finding.inputs = difference.inputs;
  finding.symptom = difference.symptom;
  finding.wrongOutputs = difference.wrongOutputs;
  if (effort.drivers && binariesCanRun && !finding.inDriver)
    for (const auto &driver : drivers) {
      std::string seen = baseline->observe(difference, trace.result.get(),
                                           trace.binaries, *driver);
      if (seen.empty())
        continue;
      finding.evidence.push_back({driver->name().str(), seen});
      outcome.executed.drivers.push_back(driver->name().str());
    }
  if (!finding.inDriver)
    observeNatively(finding);
  outcome.findings.push_back(std::move(finding));
}

/// Whether a function takes buffers of other elements, such as packed ones.
static bool changesElements(mlir::Operation *before, mlir::Operation *after) {
  auto differ = [](mlir::Type old, mlir::Type now) {
    auto had = llvm::dyn_cast<mlir::MemRefType>(old),
         has = llvm::dyn_cast<mlir::MemRefType>(now);
    return had && has && had.getElementType() != has.getElementType();
  };
  mlir::SymbolTable symbols(after);
  for (auto old : before->getRegion(0).getOps<mlir::func::FuncOp>())
    if (auto now = symbols.lookup<mlir::func::FuncOp>(old.getName()))
      for (auto [had, has] :
           llvm::zip(old.getArgumentTypes(), now.getArgumentTypes()))
        if (differ(had, has))
          return true;
  return false;
}

static bool onlyDropsCasts(mlir::Operation *before, mlir::Operation *after) {
  auto count = [](mlir::Operation *module) {
    std::pair<size_t, size_t> castsAndOthers;
    module->walk([&](mlir::Operation *op) {
      ++(llvm::isa<mlir::UnrealizedConversionCastOp>(op)
             ? castsAndOthers.first
             : castsAndOthers.second);
    });
    return castsAndOthers;
  };
  auto had = count(before), has = count(after);
  return has.first < had.first && has.second == had.second;
}

/// A stage may have passed for right because its result on the input of
/// `difference` is undecided or inexact. Gives the first pass up to `step` from
/// whose output on all allow what `step` has made.
size_t BehaviourCheck::firstToAllow(const Comparison &difference, size_t step) {
  BaselineOptions options = baselineOptions;
  options.isThorough = false;
  auto allows = [&](mlir::Operation *stage) {
    auto own = llvm::expectedToOptional(Baseline::create(
        {.pipeline = formatPipeline({}), .inputs = difference.inputs}, stage,
        options));
    return own && (*own)->hasEntry() &&
           ((*own)->obstacle().kind == Obstacle::Undecided ||
            (*own)->compare(compilation.stages()[step].get()).status ==
                Comparison::Agrees);
  };
  size_t first = step;
  while (first > baselineStep && allows(compilation.before(first)))
    --first;
  return first;
}

/// Reports the first pass whose output does not refine the source, if any.
bool BehaviourCheck::blameStage() {
  // How many passes are known to be right.
  size_t cleared = baselineStep;
  bool hasOtherSignature = false;
  for (size_t step = baselineStep; step < compilation.stages().size(); ++step) {
    mlir::Operation *before = compilation.before(step);
    if (compilation.stages()[step].get() == before) {
      cleared += cleared == step;
      continue;
    }
    Comparison comparison = baseline->compare(compilation.stages()[step].get());
    // Plain pointers hide that they no longer point to what the source takes.
    hasOtherSignature |=
        comparison.summary == changedSignature ||
        changesElements(before, compilation.stages()[step].get());
    if (hasOtherSignature && comparison.takesPointers) {
      giveUp(outcome, Verdict::Inconclusive, changedSignature);
      return true;
    }
    if (comparison.status != Comparison::Unknown)
      comparedThrough = std::max(comparedThrough, step + 1);
    if (comparison.status == Comparison::Agrees)
      cleared = step + 1;
    if (comparison.status != Comparison::Differs)
      continue;
    if (auto unread =
            before->getAttrOfType<mlir::StringAttr>(unreadStageMark)) {
      giveUp(outcome, Verdict::Inconclusive,
             "a result is wrong, but " + generalize(unread.getValue()));
      return true;
    }
    Toolchain &toolchain = compilation.toolchain;
    // Casts that the reference could not run have hidden what an earlier pass
    // did.
    size_t guilty =
        cleared < step &&
                onlyDropsCasts(before, compilation.stages()[step].get())
            ? cleared
            : step;
    // Its own output is not seen to be wrong, so no pattern can be found.
    bool isHidden = false;
    if (effort.blames && cleared == step &&
        comparison.symptom == Symptom::WrongNumber) {
      guilty = cleared = firstToAllow(comparison, step);
      isHidden = guilty < step;
    }
    before = compilation.before(guilty);
    const PassStep &pass = trace.pipeline[guilty];
    Finding finding{.pass = pass.name,
                    .inputs = comparison.inputs,
                    .passes = {unsigned(cleared), unsigned(step + 1)}};
    if (cleared < step) {
      llvm::SmallVector<StringRef> names;
      for (size_t each = cleared; each <= step; ++each)
        names.push_back(trace.pipeline[each].name);
      finding.evidence.push_back({"suspects", llvm::join(names, ", ")});
    }
    std::string excuse =
        effort.blames && !isHidden
            ? blameWrongResult(toolchain, before, pass, baselineOptions,
                               *baseline, finding)
            : "";
    if (excuse.empty())
      reportWrongResult(std::move(finding), comparison);
    else
      giveUp(outcome, Verdict::Inconclusive, excuse);
    return true;
  }
  return false;
}

Baseline *BehaviourCheck::runnableBaseline() const {
  return baseline && baseline->hasEntry() && baseline->inconclusive().empty()
             ? baseline.get()
             : nullptr;
}

bool BehaviourCheck::blameEarlierPass() {
  if (!runnableBaseline() || compilation.stages().size() <= baselineStep ||
      baseline->compare(compilation.stages().back().get()).status !=
          Comparison::Differs ||
      !blameStage() || outcome.findings.empty())
    return false;
  if (outcome.findings.empty() ||
      leavesProgramUndefined(outcome.findings.back()))
    return true;
  outcome.findings.pop_back();
  return false;
}

void BehaviourCheck::checkDriver(Driver &driver) {
  auto run = [&] {
    return baseline->compare(trace.result.get(), trace.binaries, driver);
  };
  Comparison comparison = run();
  if (comparison.status == Comparison::Unknown)
    return;
  outcome.oracles.push_back(driver.name().str());
  outcome.executed.drivers.push_back(driver.name().str());
  if (comparison.status == Comparison::Agrees)
    return;
  // Once may be the machine's load, or someone's signal.
  bool repeats = run().status == comparison.status;
  if (!repeats && comparison.status == Comparison::Hung)
    return;
  Finding finding{.inDriver = true,
                  .pass = driver.name().str(),
                  .flaky = !repeats,
                  .passes = atEnd()};
  if (comparison.status == Comparison::Differs) {
    if (mlir::Operation *op = mostDistinctiveOp(trace.source.get()))
      pointAt(op, finding);
    finding.cause = driverFaultIn(trace.result.get());
    return reportWrongResult(std::move(finding), comparison);
  }
  finding.kind =
      comparison.status == Comparison::Hung ? Kind::Hang : Kind::Crash;
  finding.summary = comparison.summary;
  finding.cause = generalize(comparison.summary);
  outcome.findings.push_back(std::move(finding));
}

/// A `gpu.binary` cannot be run, so the IR before it stands for the result.
mlir::Operation *BehaviourCheck::lastRunnable() {
  auto hasBinary = [](mlir::Operation *module) {
    return llvm::any_of(module->getRegion(0).getOps(), [](mlir::Operation &op) {
      return op.getName().getStringRef() == "gpu.binary";
    });
  };
  if (!hasBinary(trace.result.get()))
    return trace.result.get();
  size_t step = compilation.stages().size();
  while (step > 0 && hasBinary(compilation.before(step)))
    --step;
  return compilation.before(step);
}

void BehaviourCheck::observeNatively(Finding &finding) {
  if (!effort.drivers || drivers.empty() || !trace.result)
    return;
  for (const NativeDriver &driver : allNativeDrivers()) {
    auto code = llvm::expectedToOptional(driver.compile(trace.result.get()));
    std::string seen = code && *code
                           ? phifuzz::observeNatively(
                                 *finding.inputs, baseline->program(),
                                 trace.result.get(), baselineOptions, **code)
                           : "";
    if (seen.empty())
      continue;
    finding.evidence.push_back({driver.name.str(), seen});
    outcome.executed.drivers.push_back(driver.name.str());
  }
}

void BehaviourCheck::checkNatively() {
  // Another release's IR need not mean the same to the linked translation.
  if (!trace.result || compilation.toolchain.release() != LLVM_VERSION_MAJOR)
    return;
  for (const NativeDriver &driver : allNativeDrivers()) {
    auto code = driver.compile(trace.result.get());
    if (!code) {
      std::string complaint = toString(code.takeError());
      // A source that is invalid itself is no pass's fault.
      if (llvm::expectedToOptional(driver.compile(trace.source.get())))
        outcome.findings.push_back({.kind = Kind::InvalidIr,
                                    .pass = translation.str(),
                                    .cause = generalize(complaint),
                                    .summary = complaint});
      continue;
    }
    if (!*code || !effort.drivers || drivers.empty())
      continue;
    Comparison comparison = compareNatively(
        compilation.testCase, baseline->program(), trace.result.get(),
        baselineOptions, **code, driver.name);
    if (comparison.status == Comparison::Unknown)
      continue;
    outcome.oracles.push_back(driver.name.str());
    outcome.executed.drivers.push_back(driver.name.str());
    if (comparison.status == Comparison::Agrees)
      continue;
    Finding finding{.inDriver = true, .pass = driver.name.str()};
    if (mlir::Operation *op = mostDistinctiveOp(trace.source.get()))
      pointAt(op, finding);
    finding.cause = driverFaultIn(trace.result.get());
    return reportWrongResult(std::move(finding), comparison);
  }
}

void BehaviourCheck::check(bool binariesAreValid) {
  outcome.executed.reference = true;
  outcome.oracles.push_back(baselineStep == 0
                                ? "reference"
                                : "reference after " +
                                      trace.pipeline[baselineStep - 1].name);
  llvm::append_range(outcome.oracles, elaborator->ways);
  binariesCanRun = binariesAreValid && !trace.binaries.empty();
  Comparison end;
  if (!trace.failure)
    end = binariesCanRun ? baseline->compare(trace.result.get(), trace.binaries)
                         : baseline->compare(lastRunnable());
  outcome.executed.compared = end.status != Comparison::Unknown;
  if (outcome.executed.compared)
    comparedThrough = trace.pipeline.size();
  outcome.executed.spirv =
      outcome.executed.compared && binariesCanRun && end.usesSpirv;
  if (outcome.executed.spirv)
    outcome.oracles.emplace_back("spirv");

  if (end.status == Comparison::Differs && !effort.blames && !end.takesPointers)
    return outcome.findings.push_back({.summary = end.summary,
                                       .inputs = end.inputs,
                                       .symptom = end.symptom,
                                       .wrongOutputs = end.wrongOutputs});
  if ((effort.everyStage || end.status == Comparison::Differs) && blameStage())
    return;
  if (end.status == Comparison::Differs && binariesCanRun &&
      baseline->compare(trace.result.get()).status != Comparison::Differs) {
    // The IR may have shown that the binary was only slow.
    end = baseline->compare(trace.result.get(), trace.binaries);
    if (end.status == Comparison::Differs)
      return reportWrongResult(
          {.pass = stage::serialize.str(), .passes = atEnd()}, end);
  }
  // Wrong IR that a second compilation got right comes from a pass that differs
  // from run to run, and nothing tells which.
  if (end.status == Comparison::Differs)
    return reportWrongResult({.pass = trace.pipeline.size() == 1
                                          ? trace.pipeline[0].name
                                          : stage::unknown.str(),
                              .flaky = true},
                             end);
  if (end.status == Comparison::Unknown)
    return giveUp(outcome, Verdict::Inconclusive, end.summary);
  noteUncomparedPasses();
  if (effort.drivers && binariesCanRun)
    for (const auto &driver : drivers)
      checkDriver(*driver);
  checkNatively();
}

} // namespace phifuzz
