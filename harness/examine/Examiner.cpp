#include "harness/examine/Examiner.h"

#include "core/Errors.h"
#include "core/Wording.h"
#include "harness/blame/BinaryBlame.h"
#include "harness/blame/Blame.h"
#include "harness/blame/CrashReport.h"
#include "harness/examine/Behaviour.h"
#include "harness/meaning/Elaborator.h"
#include "harness/meaning/Folders.h"
#include "oracles/invariants/Invariant.h"
#include "oracles/invariants/Mapping.h"
#include "oracles/script/Script.h"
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
  bool onlyRebuildsBody(const RoundTrip &trip, const Violation &violation);
  void reportRoundTrip(const RoundTrip &trip, const Violation &violation);
  void checkRoundTrips(llvm::ArrayRef<RoundTrip> trips);
  void checkBehaviour(bool binariesAreValid, bool isHeldToRules);
  void recordPasses();
  void report(Finding finding, PassRange passes) {
    finding.passes = passes;
    outcome.findings.push_back(std::move(finding));
  }

  Compilation &compilation;
  const Case &testCase;
  const Trace &trace;
  Effort effort;
  Outcome outcome;
  BehaviourCheck behaviour;
  /// Whether an invariant held the result to the source.
  bool isHeldToInvariant = false;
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
    return report(describeCrash(failure.message, failure.pass, false),
                  failure.passes);
  case Failure::Hung:
    return report(describeHang(failure.message, failure.pass), failure.passes);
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
                  .column = failure.column,
                  .passes = failure.passes};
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
  return isMapping ? trace.pipeline.back().name : stage::verify.str();
}

void Examination::judgeInvalidSource() {
  outcome.oracles.emplace_back("diagnosis");
  // The serializer declines most small modules, whatever rule they break.
  if (!trace.failure || trace.failure->pass == stage::serialize)
    outcome.findings.push_back(
        {.kind = Kind::AcceptsInvalid,
         .pass = passThatMustDiagnose(),
         .op = quotedOp(testCase.invalid).str(),
         .cause = testCase.invalid,
         .summary = "no diagnostic for: " + testCase.invalid});
  // A missing dialect or a typing error says nothing of the rule.
  else if (trace.failure->type == Failure::Rejected &&
           trace.failure->pass == stage::parse)
    giveUp(outcome, Verdict::Inconclusive,
           "its rule was not tried, as it does not parse: " +
               generalize(trace.failure->message));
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
    report(describeViolation(Kind::BrokenInvariant, passes[guilty - 1].name,
                             *violation),
           {0, unsigned(guilty)});
  return appliesAtEnd;
}

bool Examination::checkInvariants() {
  bool applied = false;
  if (!trace.pipeline.empty())
    for (const Invariant &invariant : allInvariants())
      applied |= checkInvariant(invariant);
  return applied;
}

/// A pass may tidy a body that no text shows, as long as the one that the
/// parser builds does the same.
bool Examination::onlyRebuildsBody(const RoundTrip &trip,
                                   const Violation &violation) {
  return trip.copy && violation.op &&
         StringRef(violation.rule).ends_with("its regions") &&
         hasImpliedBody(violation.op) &&
         (!behaviour.runnableBaseline() ||
          behaviour.baseline->compare(trip.copy.get()).status !=
              Comparison::Differs);
}

void Examination::reportRoundTrip(const RoundTrip &trip,
                                  const Violation &violation) {
  Finding finding = describeViolation(Kind::RoundTrip, trip.pass, violation);
  if (effort.blames && trip.pass == stage::print && !trip.isOfSource &&
      !trip.copy && isUnreadable(trip.original.get()))
    for (unsigned step = 0; step < compilation.stages().size(); ++step)
      if (isUnreadable(compilation.stages()[step].get())) {
        finding.pass = trace.pipeline[step].name;
        blameUnreadableIr(compilation.toolchain, compilation.before(step),
                          trace.pipeline[step], finding);
        return report(std::move(finding), {step, step + 1});
      }
  unsigned position = trip.isOfSource ? 0 : trace.pipeline.size();
  report(std::move(finding), {position, position});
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
    if (!trustResult && !trip.isOfSource)
      continue;
    bool isBinary = trip.pass == stage::deserialize;
    if (isBinary && !trustBinary)
      continue;
    if (trip.refused) {
      outcome.reason = "deserialize: " + generalize(trip.error);
      continue;
    }
    unsigned position = trip.isOfSource ? 0 : trace.pipeline.size();
    if (auto violation = checkRoundTrip(trip);
        violation && !onlyRebuildsBody(trip, *violation))
      return reportRoundTrip(trip, *violation);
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
                                  .inputs = comparison.inputs,
                                  .passes = {position, position}});
  }
}

void Examination::checkBehaviour(bool binariesAreValid, bool isHeldToRules) {
  const Baseline &baseline = *behaviour.baseline;
  auto isChanged = [&] {
    return llvm::is_contained(compilation.effects(), PassEffect::Changed);
  };
  if (mappingChangesMeaning(trace.source.get(), trace.pipeline))
    giveUp(outcome, Verdict::Inconclusive,
           "the mapping script does not keep the meaning of such a program");
  else if (behaviour.runnableBaseline())
    behaviour.check(binariesAreValid);
  else if (isHeldToRules && behaviour.referenceCannotRun())
    return;
  else if (baseline.hasEntry())
    giveUp(outcome, Verdict::Inconclusive, baseline.inconclusive());
  else if (isChanged())
    giveUp(outcome, Verdict::Inconclusive,
           "the passes changed a program that has no function to run");
}

void Examination::recordPasses() {
  if (!trace.effects && !effort.tracksPasses)
    return;
  llvm::ArrayRef<PassEffect> effects = compilation.effects();
  for (auto [index, step] : llvm::enumerate(trace.pipeline))
    outcome.passes.push_back(
        {step.name,
         index < effects.size() ? effects[index] : PassEffect::NotRun,
         isHeldToInvariant || behaviour.hasCompared(index)});
  // A script of one transform also counts as a run of that.
  for (auto [index, step] : llvm::enumerate(trace.pipeline))
    if (StringRef actor = trace.source ? actorOf(trace.source.get(), step)
                                       : StringRef(step.name);
        actor != step.name)
      outcome.passes.emplace_back(PassRecord(outcome.passes[index])).name =
          actor;
}

Error Examination::applyOracles() {
  if (Error error = behaviour.startBaseline())
    return error;
  if (!outcome.findings.empty() ||
      (isBlamedFailure() && behaviour.blameEarlierPass()))
    return Error::success();
  if (trace.failure)
    judgeFailure(*trace.failure);
  if (trace.failure && !effort.everyStage)
    return Error::success();
  bool binariesAreValid = checkBinaries();
  isHeldToInvariant = trace.result && checkInvariants();
  checkBehaviour(binariesAreValid,
                 isHeldToInvariant ||
                     (trace.pipeline.empty() && trace.binaries.empty()));

  // With nothing to run, round trips are most of what can be checked.
  if (!effort.roundTrips && trace.result && behaviour.referenceCannotRun())
    checkRoundTrips(compilation.again({.roundTrips = true}).roundTrips);
  else
    checkRoundTrips(trace.roundTrips);
  return Error::success();
}

llvm::Expected<Outcome> Examination::run() {
  outcome.oracles.emplace_back("verifier");
  if (effort.onlyCompiles) {
    if (trace.failure && trace.failure->type == Failure::Crashed)
      judgeFailure(*trace.failure);
  } else if (!testCase.invalid.empty())
    judgeInvalidSource();
  else if (trace.failure &&
           (!trace.source || !(effort.everyStage || isBlamedFailure())))
    judgeFailure(*trace.failure);
  else if (Error error = applyOracles())
    return error;
  recordPasses();
  if (!outcome.findings.empty()) {
    outcome.verdict = Verdict::Finding;
    outcome.reason.clear();
  }
  return std::move(outcome);
}

/// A device that is gone says nothing about this case, or any later one.
template <typename Result>
llvm::Expected<Result> unlessLost(llvm::Expected<Result> result,
                                  const Drivers &drivers) {
  for (const auto &driver : drivers)
    if (std::string why = driver->whyLost(); result && !why.empty())
      return broken(driver->name() + ": " + why);
  return result;
}

} // namespace

llvm::Expected<Outcome> examine(const Case &testCase, Effort effort,
                                Toolchain &toolchain, const Drivers &drivers) {
  // A printer may die on an invalid program without being at fault.
  bool roundTrips = effort.roundTrips && testCase.invalid.empty();
  auto compilation =
      Compilation::run(testCase, toolchain,
                       {.keepStages = effort.everyStage,
                        .roundTrips = roundTrips,
                        .allRoundTrips = roundTrips && effort.allRoundTrips,
                        .boundsGrowth = effort.boundsGrowth});
  if (!compilation)
    return compilation.takeError();
  forgetOpenFolds();
  for (unsigned round = 1;; ++round) {
    llvm::Expected<Outcome> outcome =
        Examination(*compilation, effort, drivers).run();
    if (!outcome || !outcome->findings.empty() || round == maxRoundsOfFolds ||
        !answerOpenFolds(toolchain))
      return unlessLost(std::move(outcome), drivers);
  }
}

llvm::Expected<RunListing> runOnce(const Case &testCase, StringRef where,
                                   AskedLimits limits, Toolchain &toolchain,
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
  BaselineOptions asked{.fuel = limits.fuel, .memoryBytes = limits.memoryBytes};
  auto elaborator = Elaborator::create(testCase, toolchain);
  if (!elaborator)
    return elaborator.takeError();
  Ir source =
      trace.source ? (*elaborator)->elaborate(trace.source.get()) : nullptr;
  source = source ? source : trace.source;
  while (where == "reference" && source) {
    auto listing = listRun(testCase, source.get(), nullptr, {}, nullptr, asked);
    if (listing || !answerOpenFolds(toolchain))
      return listing;
    llvm::consumeError(listing.takeError());
  }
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
  return unlessLost(
      listRun(testCase, source.get(), trace.result.get(), trace.binaries,
              where == "spirv" ? nullptr : drivers.front().get(), asked),
      drivers);
}

} // namespace phifuzz
