#include "harness/examine/Behaviour.h"

#include "harness/examine/BinaryBlame.h"
#include "harness/examine/Blame.h"
#include "harness/examine/Emulation.h"
#include "harness/examine/OpClasses.h"
#include "harness/examine/SharedCode.h"
#include "harness/examine/Wording.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {

static bool narrowsIndex(const PassStep &step) {
  auto has = [&](StringRef option) {
    return llvm::is_contained(step.options, option);
  };
  if (StringRef(step.name).ends_with("-to-spirv"))
    return !has("use-64bit-index") && !has("use-64bit-index=true") &&
           !has("use-64bit-index=1");
  return has("index-bitwidth=32");
}

void giveUp(Outcome &outcome, Verdict verdict, StringRef reason) {
  if (outcome.verdict != Verdict::Ok)
    return;
  outcome.verdict = verdict;
  outcome.reason = reason.str();
  outcome.op = quotedOp(reason).str();
}

bool BehaviourCheck::referenceCannotRun() const {
  return !baseline->hasEntry() ||
         baseline->inconclusive().starts_with("the reference lacks");
}

Error BehaviourCheck::startBaseline() {
  baselineOptions.narrowIndex = llvm::any_of(trace.pipeline, narrowsIndex);
  baselineOptions.isImpatient = effort.isImpatient;
  baselineOptions.isThorough = effort.everyStage && !effort.isImpatient;
  if (Error error = Baseline::create(compilation.testCase, trace.source.get(),
                                     baselineOptions)
                        .moveInto(baseline))
    return error;
  if (!baseline->hasEntry() || !referenceCannotRun() || trace.pipeline.empty())
    return Error::success();
  // The last stage is of use only if there is a binary to hold to it.
  size_t usable = trace.pipeline.size() - trace.binaries.empty();
  for (size_t step = 1; step <= usable && step <= compilation.stages().size();
       ++step) {
    auto later = llvm::expectedToOptional(Baseline::create(
        compilation.testCase, compilation.before(step), baselineOptions));
    if (!later || !(*later)->hasEntry() || !(*later)->inconclusive().empty())
      continue;
    baseline = std::move(*later);
    baselineStep = step;
    break;
  }
  return Error::success();
}

void BehaviourCheck::reportWrongResult(Finding finding,
                                       const Comparison &difference) {
  finding.summary = difference.summary;
  finding.evidence = difference.evidence;
  finding.inputs = difference.inputs;
  if (effort.drivers && binariesCanRun && !finding.inDriver)
    for (const auto &driver : drivers) {
      std::string seen = baseline->observe(difference, trace.result.get(),
                                           trace.binaries, *driver);
      if (seen.empty())
        continue;
      finding.evidence.push_back({driver->name().str(), seen});
      outcome.executed.drivers.push_back(driver->name().str());
    }
  outcome.findings.push_back(std::move(finding));
}

/// Reports the first pass whose output does not refine the source, if any.
bool BehaviourCheck::blameStage() {
  // How many passes are known to be right.
  size_t cleared = baselineStep;
  for (size_t step = baselineStep; step < compilation.stages().size(); ++step) {
    mlir::Operation *before = compilation.before(step);
    if (compilation.stages()[step].get() == before) {
      cleared += cleared == step;
      continue;
    }
    Comparison comparison = baseline->compare(compilation.stages()[step].get());
    if (comparison.status == Comparison::Agrees)
      cleared = step + 1;
    if (comparison.status != Comparison::Differs)
      continue;
    Toolchain &toolchain = compilation.toolchain;
    const PassStep &pass = trace.pipeline[step];
    Finding finding{.pass = pass.name, .inputs = comparison.inputs};
    blameWrongResult(toolchain, before, pass, baselineOptions, finding);
    blameEmulation(
        toolchain, compilation.before(cleared),
        llvm::ArrayRef(trace.pipeline).take_front(step + 1).drop_front(cleared),
        baselineOptions, finding);
    blameElseBranches(toolchain, before, pass, baselineOptions, finding);
    reportWrongResult(std::move(finding), comparison);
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
      !blameStage())
    return false;
  if (leavesProgramUndefined(outcome.findings.back()))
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
  Finding finding{
      .inDriver = true, .pass = driver.name().str(), .flaky = !repeats};
  if (comparison.status == Comparison::Differs) {
    if (mlir::Operation *op = mostDistinctiveOp(trace.source.get()))
      pointAt(op, finding);
    finding.cause = driverFaultIn(trace.result.get());
    return reportWrongResult(std::move(finding), comparison);
  }
  finding.kind =
      comparison.status == Comparison::Hung ? Kind::Hang : Kind::Crash;
  finding.summary = comparison.summary;
  outcome.findings.push_back(std::move(finding));
}

void BehaviourCheck::check(bool binariesAreValid) {
  outcome.executed.reference = true;
  outcome.oracles.push_back(baselineStep == 0
                                ? "reference"
                                : "reference after " +
                                      trace.pipeline[baselineStep - 1].name);
  binariesCanRun = binariesAreValid && !trace.binaries.empty();
  Comparison end;
  if (!trace.failure)
    end = binariesCanRun ? baseline->compare(trace.result.get(), trace.binaries)
                         : baseline->compare(trace.result.get());
  outcome.executed.compared = end.status != Comparison::Unknown;
  outcome.executed.spirv =
      outcome.executed.compared && binariesCanRun && end.usesSpirv;
  if (outcome.executed.spirv)
    outcome.oracles.emplace_back("spirv");

  if (end.status == Comparison::Differs && !effort.blames)
    return outcome.findings.push_back({.summary = end.summary});
  if ((effort.everyStage || end.status == Comparison::Differs) && blameStage())
    return;
  if (end.status == Comparison::Differs && binariesCanRun &&
      baseline->compare(trace.result.get()).status != Comparison::Differs) {
    // The IR may have shown that the binary was only slow.
    end = baseline->compare(trace.result.get(), trace.binaries);
    if (end.status == Comparison::Differs)
      return reportWrongResult({.pass = "serialize"}, end);
  }
  // Wrong IR that a second compilation got right comes from a pass that differs
  // from run to run, and nothing tells which.
  if (end.status == Comparison::Differs)
    return reportWrongResult({.pass = trace.pipeline.size() == 1
                                          ? trace.pipeline[0].name
                                          : unknownPass.str(),
                              .flaky = true},
                             end);
  if (end.status == Comparison::Unknown)
    return giveUp(outcome, Verdict::Inconclusive, end.summary);
  if (effort.drivers && binariesCanRun)
    for (const auto &driver : drivers)
      checkDriver(*driver);
}

} // namespace phifuzz
