#include "harness/examine/Examiner.h"

#include "core/Errors.h"
#include "harness/examine/Behaviour.h"
#include "harness/examine/BinaryBlame.h"
#include "harness/examine/Blame.h"
#include "harness/examine/CrashReport.h"
#include "harness/examine/Wording.h"
#include "oracles/invariants/Invariant.h"
#include "oracles/invariants/Mapping.h"
#include "oracles/spirv/Validator.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {
namespace {

/// One case on its way through the oracles.
class Examination {
public:
  Examination(Compilation &compilation, Effort effort, const Drivers &drivers)
      : compilation(compilation), testCase(compilation.testCase),
        trace(compilation.trace), effort(effort),
        behaviour(compilation, effort, drivers, outcome) {}

  llvm::Expected<Outcome> run();

private:
  bool isBlamedFailure() const;
  void judgeFailure(const Failure &failure);
  std::string passThatMustDiagnose() const;
  void judgeInvalidSource();
  Error applyOracles();
  bool checkBinaries();
  bool checkInvariant(const Invariant &invariant);
  bool checkInvariants();
  void checkRoundTrips(llvm::ArrayRef<RoundTrip> trips);

  Compilation &compilation;
  const Case &testCase;
  const Trace &trace;
  Effort effort;
  Outcome outcome;
  BehaviourCheck behaviour;
};

/// Whether a pass broke down, and it matters whose fault that is.
bool Examination::isBlamedFailure() const {
  return effort.blames && trace.failure &&
         (trace.failure->type == Failure::InvalidOutput ||
          trace.failure->type == Failure::Crashed);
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
    return giveUp(outcome, Verdict::Inconclusive,
                  "the output cannot be read: " + generalize(failure.message));
  case Failure::Rejected:
  case Failure::Refused:
    outcome.pass = failure.pass;
    return giveUp(outcome, Verdict::Refused,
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
  if (!effort.blames)
    return outcome.findings.push_back(std::move(finding));
  if (size_t step = compilation.stages().size();
      trace.source && step < trace.pipeline.size())
    blameInvalidIr(compilation.toolchain, compilation.before(step),
                   trace.pipeline[step], behaviour.runnableBaseline(), finding);
  outcome.findings.push_back(std::move(finding));
}

/// The verifier accepts any mapping, and leaves it to the lowering.
std::string Examination::passThatMustDiagnose() const {
  bool isMapping =
      trace.source && !trace.pipeline.empty() &&
      mappingInvariant().applies(trace.source.get(), trace.pipeline);
  return isMapping ? trace.pipeline.back().name : "verify";
}

void Examination::judgeInvalidSource() {
  outcome.oracles.emplace_back("diagnosis");
  // The serializer declines most small modules, whatever rule they break.
  if (!trace.failure || trace.failure->pass == "serialize")
    outcome.findings.push_back(
        {.kind = Kind::AcceptsInvalid,
         .pass = passThatMustDiagnose(),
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
      giveUp(outcome, Verdict::Inconclusive,
             "the validator is too old: " + validation.rule);
    else if (!effort.blames)
      outcome.findings.push_back(
          {.kind = Kind::InvalidSpirv, .summary = validation.message});
    else if (std::optional<Finding> finding =
                 blameInvalidBinary(compilation.toolchain, testCase, trace,
                                    compilation.stages(), validation))
      outcome.findings.push_back(std::move(*finding));
    else
      giveUp(outcome, Verdict::Inconclusive,
             "the source breaks a rule of SPIR-V: " + validation.rule);
    return false;
  }
  return true;
}

/// Whether it applies to the whole pipeline. A later pass may hide what an
/// earlier one broke, so a thorough examination tries every prefix.
bool Examination::checkInvariant(const Invariant &invariant) {
  llvm::ArrayRef<PassStep> passes = trace.pipeline;
  auto applies = [&](size_t count) {
    return invariant.applies(trace.source.get(), passes.take_front(count));
  };
  auto check = [&](size_t count, const Ir &result) {
    return invariant.check(trace.source.get(), result.get(),
                           passes.take_front(count));
  };
  size_t guilty = passes.size();
  bool appliesAtEnd = applies(guilty);
  bool ran = appliesAtEnd;
  auto violation = appliesAtEnd ? check(guilty, trace.result) : std::nullopt;
  if (violation || effort.everyStage)
    for (size_t count = 1;
         count < guilty && count <= compilation.stages().size(); ++count) {
      if (!applies(count))
        continue;
      ran = true;
      if (auto earlier = check(count, compilation.stages()[count - 1])) {
        violation = earlier;
        guilty = count;
      }
    }
  if (ran)
    outcome.oracles.push_back(invariant.name.str());
  if (violation)
    outcome.findings.push_back(describeViolation(
        Kind::BrokenInvariant, passes[guilty - 1].name, *violation));
  return appliesAtEnd;
}

bool Examination::checkInvariants() {
  bool applied = false;
  if (!trace.pipeline.empty())
    for (const Invariant &invariant : allInvariants())
      applied |= checkInvariant(invariant);
  return applied;
}

void Examination::checkRoundTrips(llvm::ArrayRef<RoundTrip> trips) {
  if (!trips.empty())
    outcome.oracles.emplace_back("round trips");
  // A binary that is wrong comes back wrong, which is no second bug.
  bool trustBinary = outcome.findings.empty() && outcome.verdict == Verdict::Ok;
  // So may IR that a pass got wrong, with a constant that fits no type.
  bool trustResult = llvm::none_of(outcome.findings, [](const Finding &other) {
    return other.kind == Kind::WrongResult && !other.inDriver;
  });
  for (const RoundTrip &trip : trips) {
    if (!trustResult && trip.original.get() != trace.source.get())
      continue;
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
    Comparison comparison = behaviour.baseline->compare(trip.copy.get());
    if (comparison.status == Comparison::Differs)
      outcome.findings.push_back({.kind = Kind::RoundTrip,
                                  .pass = trip.pass,
                                  .cause = "the copy behaves differently",
                                  .summary = comparison.summary,
                                  .evidence = comparison.evidence,
                                  .inputs = comparison.inputs});
  }
}

Error Examination::applyOracles() {
  if (Error error = behaviour.startBaseline())
    return error;
  if (isBlamedFailure() && behaviour.blameEarlierPass())
    return Error::success();
  if (trace.failure)
    judgeFailure(*trace.failure);
  if (trace.failure && !effort.everyStage)
    return Error::success();
  bool binariesAreValid = checkBinaries();
  bool heldToRules = (trace.result && checkInvariants()) ||
                     (trace.pipeline.empty() && trace.binaries.empty());
  const Baseline &baseline = *behaviour.baseline;
  if (mappingChangesMeaning(trace.source.get(), trace.pipeline))
    giveUp(outcome, Verdict::Inconclusive,
           "the mapping script does not keep the meaning of such a program");
  else if (baseline.hasEntry() && baseline.inconclusive().empty())
    behaviour.check(binariesAreValid);
  else if (baseline.hasEntry() &&
           !(heldToRules && behaviour.referenceCannotRun()))
    giveUp(outcome, Verdict::Inconclusive, baseline.inconclusive());

  // With nothing to run, round trips are most of what can be checked.
  if (!effort.roundTrips && trace.result && behaviour.referenceCannotRun())
    checkRoundTrips(compilation.again({.roundTrips = true}).roundTrips);
  else
    checkRoundTrips(trace.roundTrips);
  return Error::success();
}

llvm::Expected<Outcome> Examination::run() {
  outcome.oracles.emplace_back("verifier");
  if (!testCase.invalid.empty())
    judgeInvalidSource();
  else if (trace.failure &&
           (!trace.source || !(effort.everyStage || isBlamedFailure())))
    judgeFailure(*trace.failure);
  else if (Error error = applyOracles())
    return error;
  if (!outcome.findings.empty()) {
    outcome.verdict = Verdict::Finding;
    outcome.reason.clear();
  }
  return std::move(outcome);
}

} // namespace

llvm::Expected<Outcome> examine(const Case &testCase, Effort effort,
                                Toolchain &toolchain, const Drivers &drivers) {
  // A printer may die on an invalid program without being at fault.
  bool roundTrips = effort.roundTrips && testCase.invalid.empty();
  auto compilation =
      Compilation::run(testCase, toolchain, {effort.everyStage, roundTrips});
  if (!compilation)
    return compilation.takeError();
  return Examination(*compilation, effort, drivers).run();
}

llvm::Expected<RunListing> runOnce(const Case &testCase, StringRef where,
                                   Toolchain &toolchain,
                                   const Drivers &drivers) {
  Case compiled = testCase;
  compiled.invalid.clear();
  if (where == "reference")
    compiled.pipeline = formatPipeline({});
  auto compilation = Compilation::run(compiled, toolchain, {});
  if (!compilation)
    return compilation.takeError();
  const Trace &trace = compilation->trace;
  const std::optional<Failure> &failure = trace.failure;
  if (where == "reference" && trace.source)
    return listRun(testCase, trace.source.get(), nullptr, {}, nullptr);
  if (failure)
    return broken(testCase.file + ": " + failure->pass +
                  " fails: " + failure->message);
  if (trace.binaries.empty())
    return badInput(testCase.file +
                    ": the pipeline makes no SPIR-V to run on " + where);
  for (const Binary &binary : trace.binaries)
    if (auto validation = spirv::validate(binary.words);
        validation.status == spirv::Validation::Invalid)
      return broken(testCase.file +
                    ": the binary is invalid: " + validation.message);
  return listRun(testCase, trace.source.get(), trace.result.get(),
                 trace.binaries,
                 where == "spirv" ? nullptr : drivers.front().get());
}

} // namespace phifuzz
