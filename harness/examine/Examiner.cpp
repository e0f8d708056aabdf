#include "harness/examine/Examiner.h"

#include "core/Errors.h"
#include "harness/compile/Ir.h"
#include "harness/compile/Toolchain.h"
#include "harness/examine/BinaryBlame.h"
#include "harness/examine/Blame.h"
#include "harness/examine/CrashReport.h"
#include "harness/examine/Wording.h"
#include "oracles/invariants/Invariant.h"
#include "oracles/spirv/Validator.h"

#include "mlir/IR/Operation.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {
namespace {

bool narrowsIndex(const PassStep &step) {
  auto has = [&](StringRef option) {
    return llvm::is_contained(step.options, option);
  };
  if (StringRef(step.name).ends_with("-to-spirv"))
    return !has("use-64bit-index") && !has("use-64bit-index=true") &&
           !has("use-64bit-index=1");
  return has("index-bitwidth=32");
}

Error rejection(const Case &testCase, const Failure &failure) {
  std::string position =
      std::to_string(failure.line ? failure.line : testCase.line);
  if (failure.column)
    position += ":" + std::to_string(failure.column);
  return badInput(testCase.file + ":" + position + ": " + failure.message);
}

/// A toolchain's complaint about a pipeline, with the case that holds it.
Error locate(const Case &testCase, Error error) {
  Problem problem = takeProblem(std::move(error));
  if (problem.status != ExitBadInput)
    return broken(problem.message);
  StringRef program = testCase.program;
  size_t at = program.find(testCase.pipeline);
  size_t line = at == StringRef::npos ? testCase.line
                                      : program.take_front(at).count('\n') + 1;
  return badInput(testCase.file + ":" + llvm::Twine(line) + ": " +
                  problem.message);
}

/// One case on its way through the oracles.
class Examination {
public:
  Examination(const Case &testCase, Effort effort, Toolchain &toolchain,
              const Drivers &drivers)
      : testCase(testCase), effort(effort), toolchain(toolchain),
        drivers(drivers) {}

  llvm::Expected<Outcome> run();

private:
  void judgeFailure(const Failure &failure);
  void judgeInvalidSource();
  bool checkBinaries();
  bool checkInvariants();
  Error startBaseline();
  void checkBehaviour(bool binariesAreValid);
  bool blameStage();
  void reportWrongResult(Finding finding, const Comparison &difference);
  void checkDriver(Driver &driver);
  void checkRoundTrips(llvm::ArrayRef<RoundTrip> trips);

  Trace compileAgain(const CompileOptions &options);
  const std::vector<Ir> &stages();
  mlir::Operation *before(size_t step);
  bool referenceCannotRun() const;
  void giveUp(Verdict verdict, StringRef reason);

  const Case &testCase;
  Effort effort;
  Toolchain &toolchain;
  const Drivers &drivers;

  Trace trace;
  std::optional<std::vector<Ir>> keptStages;
  BaselineOptions baselineOptions;
  std::unique_ptr<Baseline> baseline;
  /// How many passes had run on the IR that `baseline` was made of.
  size_t baselineStep = 0;
  bool binariesCanRun = false;
  Outcome outcome;
};

/// An error would have ended the first compilation, so it means a toolchain
/// that is flaky, and leaves nothing to look at.
Trace Examination::compileAgain(const CompileOptions &options) {
  return llvm::expectedToOptional(toolchain.compile(testCase, options))
      .value_or(Trace());
}

const std::vector<Ir> &Examination::stages() {
  if (!keptStages)
    keptStages = effort.everyStage ? trace.stages
                                   : compileAgain({.keepStages = true}).stages;
  return *keptStages;
}

mlir::Operation *Examination::before(size_t step) {
  return step == 0 ? trace.source.get() : stages()[step - 1].get();
}

void Examination::giveUp(Verdict verdict, StringRef reason) {
  if (outcome.verdict != Verdict::Ok)
    return;
  outcome.verdict = verdict;
  outcome.reason = reason.str();
  outcome.op = quotedOp(reason).str();
}

void Examination::judgeFailure(const Failure &failure) {
  switch (failure.type) {
  case Failure::Crashed:
    return outcome.findings.push_back(
        describeCrash(failure.message, failure.pass, false));
  case Failure::Hung:
    return outcome.findings.push_back(
        describeHang(failure.message, failure.pass));
  case Failure::Unreadable:
    return giveUp(Verdict::Inconclusive,
                  "the output cannot be read: " + generalize(failure.message));
  case Failure::Rejected:
  case Failure::Refused:
    outcome.pass = failure.pass;
    return giveUp(Verdict::Refused,
                  failure.pass + ": " + generalize(failure.message));
  case Failure::InvalidOutput:
    break;
  }
  Finding finding{.kind = Kind::InvalidIr,
                  .pass = failure.pass,
                  .cause = generalize(failure.message),
                  .summary = failure.message,
                  .line = failure.line,
                  .column = failure.column};
  if (size_t step = stages().size();
      trace.source && step < trace.pipeline.size())
    blameInvalidIr(toolchain, before(step), trace.pipeline[step], finding);
  outcome.findings.push_back(std::move(finding));
}

void Examination::judgeInvalidSource() {
  outcome.oracles.emplace_back("diagnosis");
  // The serializer declines most small modules, whatever rule they break.
  if (!trace.failure || trace.failure->pass == "serialize")
    outcome.findings.push_back(
        {.kind = Kind::AcceptsInvalid,
         .pass = "verify",
         .op = quotedOp(testCase.invalid).str(),
         .cause = testCase.invalid,
         .summary = "no diagnostic for: " + testCase.invalid});
  else if (trace.failure->type != Failure::Rejected &&
           trace.failure->type != Failure::Refused)
    judgeFailure(*trace.failure);
}

bool Examination::checkBinaries() {
  if (!trace.binaries.empty())
    outcome.oracles.emplace_back("validator");
  for (const Binary &binary : trace.binaries) {
    spirv::Validation validation = spirv::validate(binary.words);
    if (validation.status == spirv::Validation::Valid)
      continue;
    if (validation.status == spirv::Validation::Unknown)
      giveUp(Verdict::Inconclusive,
             "the validator is too old: " + validation.rule);
    else if (auto pass = blameInvalidBinary(toolchain, testCase, trace,
                                            stages(), validation))
      outcome.findings.push_back(
          {.kind = Kind::InvalidSpirv,
           .pass = *pass,
           .cause = validation.rule,
           .summary = StringRef(validation.message).split('\n').first.str()});
    else
      giveUp(Verdict::Inconclusive,
             "the source breaks a rule of SPIR-V: " + validation.rule);
    return false;
  }
  return true;
}

bool Examination::checkInvariants() {
  bool applied = false;
  llvm::ArrayRef<PassStep> passes = trace.pipeline;
  for (const Invariant &invariant : allInvariants()) {
    if (passes.empty() || !invariant.applies(trace.source.get(), passes))
      continue;
    applied = true;
    outcome.oracles.push_back(invariant.name.str());
    auto violation =
        invariant.check(trace.source.get(), trace.result.get(), passes);
    if (!violation)
      continue;
    size_t guilty = passes.size() - 1;
    for (size_t step = 0; step < guilty && step < stages().size(); ++step) {
      llvm::ArrayRef<PassStep> prefix = passes.take_front(step + 1);
      if (!invariant.applies(trace.source.get(), prefix))
        continue;
      if (auto earlier = invariant.check(trace.source.get(),
                                         stages()[step].get(), prefix)) {
        violation = earlier;
        guilty = step;
      }
    }
    outcome.findings.push_back(describeViolation(
        Kind::BrokenInvariant, passes[guilty].name, *violation));
  }
  return applied;
}

bool Examination::referenceCannotRun() const {
  return !baseline->hasEntry() ||
         baseline->inconclusive().starts_with("the reference lacks");
}

/// Runs the source, or else the first later stage that the reference can run.
Error Examination::startBaseline() {
  baselineOptions.narrowIndex = llvm::any_of(trace.pipeline, narrowsIndex);
  if (Error error =
          Baseline::create(testCase, trace.source.get(), baselineOptions)
              .moveInto(baseline))
    return error;
  if (!baseline->hasEntry() || !referenceCannotRun() || trace.pipeline.empty())
    return Error::success();
  // The last stage is of use only if there is a binary to hold to it.
  size_t usable = trace.pipeline.size() - trace.binaries.empty();
  for (size_t step = 1; step <= usable && step <= stages().size(); ++step) {
    auto later = llvm::expectedToOptional(
        Baseline::create(testCase, before(step), baselineOptions));
    if (!later || !(*later)->hasEntry() || !(*later)->inconclusive().empty())
      continue;
    baseline = std::move(*later);
    baselineStep = step;
    break;
  }
  return Error::success();
}

void Examination::reportWrongResult(Finding finding,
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
bool Examination::blameStage() {
  for (size_t step = baselineStep; step < stages().size(); ++step) {
    if (stages()[step].get() == before(step))
      continue;
    Comparison comparison = baseline->compare(stages()[step].get());
    if (comparison.status != Comparison::Differs)
      continue;
    Finding finding{.pass = trace.pipeline[step].name,
                    .inputs = comparison.inputs};
    blameWrongResult(toolchain, before(step), trace.pipeline[step],
                     baselineOptions, finding);
    reportWrongResult(std::move(finding), comparison);
    return true;
  }
  return false;
}

void Examination::checkDriver(Driver &driver) {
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
    return reportWrongResult(std::move(finding), comparison);
  }
  finding.kind =
      comparison.status == Comparison::Hung ? Kind::Hang : Kind::Crash;
  finding.summary = comparison.summary;
  outcome.findings.push_back(std::move(finding));
}

void Examination::checkBehaviour(bool binariesAreValid) {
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
  outcome.executed.spirv = outcome.executed.compared && binariesCanRun;
  if (outcome.executed.spirv)
    outcome.oracles.emplace_back("spirv");

  if ((effort.everyStage || end.status == Comparison::Differs) && blameStage())
    return;
  if (end.status == Comparison::Differs) {
    // Without a binary, only a pass that differs from run to run gets here.
    bool flaky = !binariesCanRun && !trace.pipeline.empty();
    return reportWrongResult(
        {.pass = flaky ? trace.pipeline.back().name : "serialize",
         .flaky = flaky},
        end);
  }
  if (end.status == Comparison::Unknown)
    return trace.failure || !binariesAreValid
               ? void()
               : giveUp(Verdict::Inconclusive, end.summary);
  if (effort.drivers && binariesCanRun)
    for (const auto &driver : drivers)
      checkDriver(*driver);
}

void Examination::checkRoundTrips(llvm::ArrayRef<RoundTrip> trips) {
  if (!trips.empty())
    outcome.oracles.emplace_back("round trips");
  // A binary that is wrong comes back wrong, which is no second bug.
  bool trustBinary = outcome.findings.empty() && outcome.verdict == Verdict::Ok;
  for (const RoundTrip &trip : trips) {
    bool isBinary = trip.pass == "deserialize";
    if (isBinary && !trustBinary)
      continue;
    if (trip.refused) {
      outcome.reason = "deserialize: " + generalize(trip.error);
      continue;
    }
    if (auto violation = checkRoundTrip(trip))
      return outcome.findings.push_back(
          describeViolation(Kind::RoundTrip, trip.pass, *violation));
    // A copy from text or bytecode is the same IR, so it runs the same.
    if (!isBinary || !trip.copy || !outcome.executed.spirv ||
        trace.binaries.size() != 1)
      continue;
    Comparison comparison = baseline->compare(trip.copy.get());
    if (comparison.status == Comparison::Differs)
      outcome.findings.push_back({.kind = Kind::RoundTrip,
                                  .pass = trip.pass,
                                  .cause = "the copy behaves differently",
                                  .summary = comparison.summary,
                                  .evidence = comparison.evidence,
                                  .inputs = comparison.inputs});
  }
}

llvm::Expected<Outcome> Examination::run() {
  // A printer may die on an invalid program without being at fault.
  bool roundTrips = effort.roundTrips && testCase.invalid.empty();
  auto compiled = toolchain.compile(testCase, {effort.everyStage, roundTrips});
  if (!compiled)
    return locate(testCase, compiled.takeError());
  trace = std::move(*compiled);
  outcome.oracles.emplace_back("verifier");

  if (!testCase.invalid.empty()) {
    judgeInvalidSource();
  } else if (trace.failure && trace.failure->type == Failure::Rejected) {
    return rejection(testCase, *trace.failure);
  } else if (trace.failure && (!trace.source || !effort.everyStage)) {
    judgeFailure(*trace.failure);
  } else {
    if (Error error = startBaseline())
      return error;
    if (trace.failure)
      judgeFailure(*trace.failure);
    bool binariesAreValid = checkBinaries();
    bool heldToRules = (trace.result && checkInvariants()) ||
                       (trace.pipeline.empty() && trace.binaries.empty());
    if (baseline->hasEntry() && baseline->inconclusive().empty())
      checkBehaviour(binariesAreValid);
    else if (baseline->hasEntry() && !(heldToRules && referenceCannotRun()))
      giveUp(Verdict::Inconclusive, baseline->inconclusive());

    // With nothing to run, round trips are most of what can be checked.
    if (!effort.roundTrips && trace.result && referenceCannotRun())
      checkRoundTrips(compileAgain({.roundTrips = true}).roundTrips);
    else
      checkRoundTrips(trace.roundTrips);
  }
  if (!outcome.findings.empty()) {
    outcome.verdict = Verdict::Finding;
    outcome.reason.clear();
  }
  return std::move(outcome);
}

} // namespace

llvm::Expected<Outcome> examine(const Case &testCase, Effort effort,
                                Toolchain &toolchain, const Drivers &drivers) {
  return Examination(testCase, effort, toolchain, drivers).run();
}

llvm::Expected<RunListing> runOnce(const Case &testCase, StringRef where,
                                   Toolchain &toolchain,
                                   const Drivers &drivers) {
  Case compiled = testCase;
  if (where == "reference")
    compiled.pipeline = formatPipeline({});
  llvm::Expected<Trace> trace = toolchain.compile(compiled, {});
  if (!trace)
    return locate(testCase, trace.takeError());
  const std::optional<Failure> &failure = trace->failure;
  if (failure && failure->type == Failure::Rejected)
    return rejection(testCase, *failure);
  if (where == "reference" && trace->source)
    return listRun(testCase, trace->source.get(), nullptr, {}, nullptr);
  if (failure)
    return broken(testCase.file + ": " + failure->pass +
                  " fails: " + failure->message);
  if (trace->binaries.empty())
    return badInput(testCase.file +
                    ": the pipeline makes no SPIR-V to run on " + where);
  for (const Binary &binary : trace->binaries)
    if (auto validation = spirv::validate(binary.words);
        validation.status == spirv::Validation::Invalid)
      return broken(testCase.file +
                    ": the binary is invalid: " + validation.message);
  return listRun(testCase, trace->source.get(), trace->result.get(),
                 trace->binaries,
                 where == "spirv" ? nullptr : drivers.front().get());
}

} // namespace phifuzz
