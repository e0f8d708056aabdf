#include "oracles/refinement/Baseline.h"

#include "core/Errors.h"
#include "core/Meter.h"
#include "oracles/refinement/Allowances.h"
#include "oracles/refinement/Difference.h"
#include "oracles/refinement/JobRecorder.h"
#include "oracles/refinement/Judge.h"
#include "oracles/refinement/Trials.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::StringRef;

namespace phifuzz {
namespace {

using namespace refinement;
using machine::Ending;

/// How many times the steps of its IR a binary may take, and the other way
/// round. With equal fuel, a long loop that just ends in one form would be held
/// against the serializer or the deserializer.
constexpr uint64_t translationSlack = 4;
/// A compiled program does not end if it takes this many times the steps of its
/// source, and then the spare ones.
constexpr uint64_t slowestLowering = 100;
/// Tiles within tiles, most of them empty, cost that much more again.
constexpr uint64_t slowestTiling = 10;
constexpr uint64_t spareFuel = 1'000'000;
constexpr uint64_t impatientSpareFuel = 10'000;
/// What a thorough search may spend on one entry, by `costOf`: enough for every
/// 16 bits of input to a few ops. All entries together get twice that.
constexpr uint64_t searchBudget = 5'000'000;
/// A search is sized by its source, and the compiled program may be far slower.
/// That gets this many budgets for the search's inputs.
constexpr uint64_t budgetsForCompiled = 10;
/// On how many inputs of an entry open choices are tried, unless it is
/// thorough.
constexpr unsigned inputsWithChoices = 4;
/// Each costs a driver a dispatch.
constexpr size_t maxInputsOnDriver = 256;

Comparison failureOf(const DriverRuns &done, const Driver &driver) {
  if (done.status == job::Result::Unsupported)
    return unknown(
        formatv("{0} cannot run it: {1}", driver.name(), done.message).str());
  return {done.status == job::Result::Hung ? Comparison::Hung
                                           : Comparison::Crashed,
          done.message};
}

/// The first, and an even sample of those that a search has added.
std::vector<const Trial *> sampleForDriver(const std::deque<Trial> &trials) {
  constexpr size_t half = maxInputsOnDriver / 2;
  std::vector<const Trial *> sample;
  for (size_t i = 0; i < trials.size();
       i += i < half ? 1 : 1 + trials.size() / half)
    sample.push_back(&trials[i]);
  return sample;
}

class SourceBaseline : public Baseline {
public:
  SourceBaseline(const Case &testCase, mlir::Operation *source,
                 const BaselineOptions &options, size_t subjects)
      : source(source), options(options), limits(options),
        specs(testCase.inputs.specs),
        subgroupSize(targetOf(source).subgroupSize),
        allowances(testCase.pipeline, source),
        budget(options.isThorough
                   ? 2 * searchBudget / std::max<size_t>(subjects, 2)
                   : 0) {}

  Error add(const Case &testCase, Subject subject);

  Ir elaboratedSource;

  mlir::Operation *program() const override { return source; }
  bool hasEntry() const override { return !entries.empty(); }
  const Obstacle &obstacle() const override {
    static const Obstacle none;
    return counts ? none : reason;
  }

  Comparison compare(mlir::Operation *ir) override { return compare(ir, {}); }
  Comparison compare(mlir::Operation *ir, ArrayRef<Binary> binaries) override;
  Comparison compare(mlir::Operation *ir, ArrayRef<Binary> binaries,
                     Driver &driver) override;
  std::string observe(const Comparison &difference, mlir::Operation *ir,
                      ArrayRef<Binary> binaries, Driver &driver) override;

private:
  using EntryJudge = llvm::function_ref<Comparison(Trials &, Executable &)>;

  machine::RunOptions optionsAfter(const Run &expected) const {
    return {.fuel = slowestLowering * expected.fuelUsed +
                    (options.isImpatient ? impatientSpareFuel : spareFuel),
            .subgroupSize = subgroupSize,
            .benignRaces = true,
            .memoryBytes = limits.memoryBytes};
  }
  bool fillsSubgroups(const Signature &signature) const {
    Dim3 block = signature.block.value_or(Dim3{1, 1, 1});
    return block[0] * block[1] * block[2] % subgroupSize == 0;
  }
  /// Bounds the wait for a program that no longer ends, beside a slow source.
  uint64_t mostCompiledFuel() const {
    return std::max(ampleFuel, 10 * limits.fuel);
  }
  Comparison compareEach(mlir::Operation *ir, ArrayRef<Binary> binaries,
                         EntryJudge judgeEntry);
  Comparison compareOnMachine(Trials &trials, Executable &compiled,
                              bool isBinary);
  Comparison compareOnDriver(const Trials &trials, Executable &compiled,
                             Driver &driver) const;

  /// One entry of a later stage, being held to its trials.
  struct Contest {
    const Subject &subject;
    Executable &compiled;
    bool isBinary;
    /// On how many more inputs to try the choices that it leaves open.
    size_t choicesLeft;
  };
  Run runCompiled(Contest &contest, const Trial &trial,
                  machine::ComparisonLog *log);
  Comparison judge(Contest &contest, const Trial &trial,
                   const Run &actual) const;
  Comparison steer(Contest &contest, Trials &trials, Steering &steering);

  mlir::Operation *source;
  BaselineOptions options;
  RunLimits limits;
  std::map<unsigned, Literals> specs;
  unsigned subgroupSize;
  Allowances allowances;
  /// For the search of each entry.
  uint64_t budget;
  std::deque<Trials> entries;
  bool counts = false;
  Obstacle reason;
  uint64_t longestIrRun = 0;
  uint64_t longestBinaryRun = 0;
};

Error SourceBaseline::add(const Case &testCase, Subject subject) {
  Trials trials(std::move(subject),
                {.subgroupSize = subgroupSize,
                 .narrowIndex = options.narrowIndex,
                 .emulatedFloatsBelow = allowances.emulatedFloatsBelow,
                 .reassociatesFloats = allowances.has(ReordersFloats),
                 .finiteFloats = allowances.has(AssumesFiniteFloats),
                 .uninitialisedIsPoison = allowances.has(PoisonsUninitialised),
                 .benignRaces = allowances.has(AssumesUniformSubgroup),
                 .memoryBytes = limits.memoryBytes,
                 .approximatesMath = allowances.has(ApproximatesMath)},
                limits);
  if (!trials.subject.source)
    trials.obstacle = trials.subject.problem;
  else if (StringRef why = allowances.exemption(trials.subject.entry);
           !why.empty())
    trials.obstacle = {Obstacle::Other, why.str()};
  else if (allowances.has(AssumesWholeSubgroups) &&
           !fillsSubgroups(trials.subject.signature()))
    trials.obstacle = {Obstacle::Other,
                       "a pass assumes a kernel of whole subgroups"};
  else if (Error error = trials.choose(testCase, options))
    return error;
  else if (budget != 0)
    trials.search(budget);
  if (reason.kind == Obstacle::None)
    reason = trials.obstacle;
  counts |= !trials.all.empty();
  entries.push_back(std::move(trials));
  return Error::success();
}

Comparison SourceBaseline::compareEach(mlir::Operation *ir,
                                       ArrayRef<Binary> binaries,
                                       EntryJudge judgeEntry) {
  Metered meter(Cost::Compare);
  Ir elaborated = options.elaborate ? options.elaborate(ir) : nullptr;
  ir = elaborated ? elaborated.get() : ir;
  Catalogue catalogue(ir);
  Comparison total;
  // No other entry makes up for one that may be wrong.
  std::optional<Obstacle> unchecked;
  auto note = [&](const Obstacle &obstacle) {
    if (!unchecked && llvm::is_contained({Obstacle::Undecided, Obstacle::Lack,
                                          Obstacle::Limit},
                                         obstacle.kind))
      unchecked = obstacle;
  };
  bool usesSpirv = false, takesPointers = false;
  for (Trials &trials : entries) {
    if (trials.all.empty()) {
      // A source that leaves its own result open allows any.
      if (trials.obstacle.kind != Obstacle::Undecided)
        note(trials.obstacle);
      continue;
    }
    Expected<std::unique_ptr<Executable>> compiled =
        trials.subject.loadFrom({.ir = ir,
                                 .binaries = binaries,
                                 .narrowIndex = options.narrowIndex,
                                 .catalogue = &catalogue});
    usesSpirv |= compiled && (*compiled)->usesSpirv;
    takesPointers |= compiled && (*compiled)->lowered;
    Comparison own = compiled ? judgeEntry(trials, **compiled)
                              : unknown(Obstacle::from(compiled.takeError()));
    note(own.obstacle);
    if (accumulate(total, std::move(own)))
      break;
  }
  if (total.status == Comparison::Agrees && unchecked)
    total = unknown(*unchecked);
  if (total.status == Comparison::Unknown && total.summary.empty())
    total = reason.kind == Obstacle::None ? unknown("there is nothing to run")
                                          : unknown(reason);
  total.inputs.specs = specs;
  total.usesSpirv = usesSpirv;
  total.takesPointers = takesPointers;
  return total;
}

Run SourceBaseline::runCompiled(Contest &contest, const Trial &trial,
                                machine::ComparisonLog *log) {
  machine::RunOptions rules = optionsAfter(trial.expected);
  if (!options.isImpatient)
    rules.fuel +=
        (slowestTiling - 1) * slowestLowering * trial.expected.fuelUsed;
  rules.fuel = contest.isBinary
                   ? translationSlack * std::max(rules.fuel, longestIrRun)
                   : std::max(rules.fuel, translationSlack * longestBinaryRun);
  rules.fuel = std::min(rules.fuel, mostCompiledFuel());
  rules.comparisons = log;
  Run actual = contest.compiled.run(trial.inputs, rules);
  uint64_t &longest = contest.isBinary ? longestBinaryRun : longestIrRun;
  if (actual.ending.finished())
    longest = std::max(longest, actual.fuelUsed);
  return actual;
}

Comparison SourceBaseline::judge(Contest &contest, const Trial &trial,
                                 const Run &actual) const {
  if (allowances.has(AssumesIndependence) &&
      actual.ending.why == machine::dataRace)
    return unknown("a pass assumes that a loop is parallel");
  if (actual.fuelUsed >= mostCompiledFuel())
    return unknown(obstacleOf(actual.ending, "the compiled program", limits));
  Judge judgeRun = {
      contest.subject, trial.inputs,
      trial.expected,  limits,
      "reference",     contest.compiled.usesSpirv ? "spirv" : "compiled"};
  Comparison comparison = judgeRun(actual);
  if (comparison.obstacle.kind != Obstacle::Undecided ||
      !trial.expected.ending.finished() || contest.choicesLeft == 0)
    return comparison;
  --contest.choicesLeft;
  std::optional<Run> wrong =
      findWrongChoice(contest.compiled, trial.inputs,
                      optionsAfter(trial.expected), trial.expected);
  if (!wrong)
    return comparison;
  comparison = judgeRun(*wrong);
  comparison.symptom = Comparison::UndecidedValue;
  comparison.summary += ", by a choice that its definition leaves open";
  return comparison;
}

/// An input that shows a difference joins the trials, for the other stages.
Comparison SourceBaseline::steer(Contest &contest, Trials &trials,
                                 Steering &steering) {
  Comparison found;
  uint64_t spent = 0;
  steering.search([&](const InputSet &inputs, machine::ComparisonLog &log) {
    if (spent >= budget / 4 || found.status == Comparison::Differs)
      return false;
    Trial trial = {inputs, trials.probe(inputs)};
    spent += costOf(inputs, trial.expected);
    if (!trial.counts())
      return true;
    Run actual = runCompiled(contest, trial, &log);
    spent += costOf(inputs, actual);
    found = judge(contest, trial, actual);
    if (found.status == Comparison::Differs)
      trials.keep(std::move(trial));
    return true;
  });
  return found;
}

Comparison SourceBaseline::compareOnMachine(Trials &trials,
                                            Executable &compiled,
                                            bool isBinary) {
  Contest contest = {trials.subject, compiled, isBinary,
                     options.isThorough ? SIZE_MAX : inputsWithChoices};
  InputSpace space = trials.space();
  Steering steering(space);
  bool steers = budget != 0 && !space.empty() && !trials.isWhole;
  Comparison total;
  uint64_t spent = 0;
  for (Trial &trial : trials.all) {
    if (trial.isSpare && spent > budgetsForCompiled * budget)
      continue;
    machine::ComparisonLog log;
    Run actual = runCompiled(contest, trial, steers ? &log : nullptr);
    spent += trial.isSpare ? actual.fuelUsed : 0;
    if (accumulate(total, judge(contest, trial, actual))) {
      trial.isSpare = false;
      return total;
    }
    steering.note(trial.inputs, log);
  }
  if (Comparison found = steer(contest, trials, steering);
      found.status == Comparison::Differs)
    return found;
  if (total.status == Comparison::Agrees && trials.hasOpenExpectation)
    return unknown(
        Obstacle{Obstacle::Undecided,
                 "the case expects a value that the source leaves open"});
  return total;
}

Comparison SourceBaseline::compare(mlir::Operation *ir,
                                   ArrayRef<Binary> binaries) {
  return compareEach(ir, binaries, [&](Trials &trials, Executable &compiled) {
    return compareOnMachine(trials, compiled, !binaries.empty());
  });
}

/// The driver is held to a run of the same binary on the machine, with the
/// driver's subgroup size and all its freedom with floats.
Comparison SourceBaseline::compareOnDriver(const Trials &trials,
                                           Executable &compiled,
                                           Driver &driver) const {
  if (!compiled.usesSpirv)
    return unknown("it launches no SPIR-V kernel");
  std::vector<const InputSet *> inputs;
  std::vector<Run> allowed;
  Comparison total = unknown("no input is defined on a driver");
  for (const Trial *trial : sampleForDriver(trials.all)) {
    machine::RunOptions loose = optionsAfter(trial->expected);
    Run exact = compiled.run(trial->inputs, loose);
    if (!trial->expected.ending.finished() || !exact.ending.finished() ||
        findDifference(trial->expected, exact))
      continue;
    loose.subgroupSize = std::max(driver.subgroupSize(), 1U);
    loose.driverFloats = true;
    Run run = compiled.run(trial->inputs, loose);
    if (run.ending.finished()) {
      inputs.push_back(&trial->inputs);
      allowed.push_back(std::move(run));
    }
  }
  if (inputs.empty())
    return total;

  DriverRuns done = compiled.run(
      inputs, {.fuel = ampleFuel, .memoryBytes = limits.memoryBytes}, driver);
  if (done.status != job::Result::Ok)
    return failureOf(done, driver);
  for (auto [set, expected, actual] : llvm::zip(inputs, allowed, done.runs))
    if (accumulate(total, Judge{trials.subject, *set, expected, limits, "spirv",
                                driver.name()}(actual)))
      break;
  return total;
}

Comparison SourceBaseline::compare(mlir::Operation *ir,
                                   ArrayRef<Binary> binaries, Driver &driver) {
  if (binaries.empty())
    return unknown("there is no binary");
  return compareEach(ir, binaries,
                     [&](const Trials &trials, Executable &compiled) {
                       return compareOnDriver(trials, compiled, driver);
                     });
}

std::string SourceBaseline::observe(const Comparison &difference,
                                    mlir::Operation *ir,
                                    ArrayRef<Binary> binaries, Driver &driver) {
  auto tested = llvm::find_if(entries, [&](const Trials &candidate) {
    return candidate.subject.entry.name == difference.inputs.entry &&
           !candidate.all.empty();
  });
  if (tested == entries.end() || binaries.empty())
    return "";
  const Subject &subject = tested->subject;
  std::optional<std::unique_ptr<Executable>> compiled =
      llvm::expectedToOptional(
          subject.loadFrom({.ir = ir,
                            .binaries = binaries,
                            .narrowIndex = options.narrowIndex}));
  std::optional<Given> given = llvm::expectedToOptional(
      bindInputs({.inputs = difference.inputs}, subject.signature()));
  if (!compiled || !(*compiled)->usesSpirv || !given)
    return "";
  given->block = subject.given.block;
  InputSet inputs =
      chooseInputs(0, subject.signature(), *given,
                   Constants(subject.source->origins), options.narrowIndex);
  Run expected = tested->runSource(inputs);
  Run onMachine = (*compiled)->run(inputs, optionsAfter(expected));
  // A kernel that never ends would only cost the driver its time-out.
  if (!expected.ending.finished() ||
      onMachine.ending.status == Ending::OutOfFuel)
    return "";
  if (findUndecided(expected, onMachine) &&
      !findDifference(expected, onMachine))
    onMachine =
        findWrongChoice(**compiled, inputs, optionsAfter(expected), expected)
            .value_or(onMachine);

  if (auto *recorder = dynamic_cast<JobRecorder *>(&driver))
    recorder->noteMiscompilation(subject.signature(), expected, onMachine,
                                 subgroupSize);
  DriverRuns done = (*compiled)->run(&inputs, optionsAfter(expected), driver);
  if (done.status != job::Result::Ok)
    return done.status == job::Result::Unsupported ? "" : done.message;
  const Run &actual = done.runs.front();
  if (!actual.ending.finished())
    return "";
  std::optional<Place> place = findDifference(
      expected, onMachine.ending.finished() ? onMachine : actual);
  return place ? place->describe(actual) : "the same results as the reference";
}

} // namespace

Expected<std::unique_ptr<Baseline>>
Baseline::create(const Case &testCase, mlir::Operation *source,
                 const BaselineOptions &options) {
  Metered meter(Cost::Reference);
  Ir elaborated = options.elaborate ? options.elaborate(source) : nullptr;
  source = elaborated ? elaborated.get() : source;
  Expected<std::vector<Subject>> subjects = findSubjects(testCase, {source});
  if (!subjects)
    return subjects.takeError();
  auto baseline = std::make_unique<SourceBaseline>(testCase, source, options,
                                                   subjects->size());
  baseline->elaboratedSource = elaborated;
  // Without an `entry` line, the `expect` lines need fit only one entry.
  Error firstError = Error::success();
  for (Subject &subject : *subjects) {
    Error error = baseline->add(testCase, std::move(subject));
    if (firstError)
      consumeError(std::move(error));
    else
      firstError = std::move(error);
  }
  if (firstError && !baseline->hasEntry())
    return firstError;
  consumeError(std::move(firstError));
  return baseline;
}

} // namespace phifuzz
