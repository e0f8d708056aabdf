#include "oracles/refinement/Baseline.h"

#include "core/Errors.h"
#include "core/Meter.h"
#include "oracles/refinement/Allowances.h"
#include "oracles/refinement/Difference.h"
#include "oracles/refinement/JobRecorder.h"
#include "oracles/refinement/Subject.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::StringRef;

namespace phifuzz {
namespace {

using namespace refinement;
using machine::Ending;

/// Once an entry has a run that counts, its further runs share this much. An
/// input or output scalar costs one unit.
constexpr uint64_t budgetPerEntry = 800'000;
/// What each of those may use even if the earlier ones were short.
constexpr uint64_t leastFuel = 10'000;
/// How many times the steps of its IR a binary may take, and the other way
/// round. With equal fuel, a long loop that just ends in one form would be held
/// against the serializer or the deserializer.
constexpr uint64_t translationSlack = 4;
/// In the place of `sourceFuel`, for a baseline that is impatient.
constexpr uint64_t impatientFuel = 50'000;
/// A compiled program does not end if it takes this many times the steps of its
/// source, and then the spare ones.
constexpr uint64_t slowestLowering = 100;
constexpr uint64_t spareFuel = 1'000'000;
constexpr uint64_t impatientSpareFuel = 10'000;
constexpr unsigned attemptsPerInput = 3;

/// An input that counts, and what the source does on it.
struct Trial {
  InputSet inputs;
  Run expected;
};

struct Tested {
  Subject subject;
  std::vector<Trial> trials;
};

Obstacle reasonFor(const Ending &ending, StringRef who) {
  if (ending.status == Ending::Undefined)
    return {Obstacle::Undefined,
            formatv("{0} is undefined: {1}", who, ending.why)};
  if (ending.status == Ending::Undecided)
    return {Obstacle::Undecided,
            formatv("{0} depends on {1}", who, ending.why)};
  return {Obstacle::Limit, ending.why.str()};
}

Comparison unknown(Obstacle why) {
  return {.summary = why.text, .obstacle = std::move(why)};
}

Comparison unknown(std::string why) {
  return unknown(Obstacle{Obstacle::Other, std::move(why)});
}

Comparison::Symptom symptomOfUndefined(const Ending &ending) {
  if (ending.why == machine::divisionByZero)
    return Comparison::DivisionByZero;
  return ending.why == machine::dataRace ? Comparison::Race
                                         : Comparison::UndefinedBehaviour;
}

/// What the first run may use: enough for a few passes over large buffers.
uint64_t fuelFor(const InputSet &inputs, uint64_t fuel = sourceFuel) {
  for (const Array &array : inputs.arguments)
    fuel += 100 * array.values.size();
  return fuel;
}

bool haveSameArguments(const InputSet &a, const InputSet &b) {
  return llvm::equal(a.arguments, b.arguments,
                     [](const Array &x, const Array &y) {
                       return x.values == y.values && x.shape == y.shape;
                     });
}

bool needsWideIndex(const InputSet &inputs) {
  return llvm::any_of(inputs.arguments, [](const Array &array) {
    return array.type.kind == machine::Type::Index &&
           llvm::any_of(array.values, [](const machine::Value &value) {
             return !llvm::isInt<32>(static_cast<int64_t>(value.bits));
           });
  });
}

std::string describeInputs(const InputSet &inputs, const Signature &signature) {
  constexpr size_t shownElements = 8;
  std::vector<std::string> parts;
  for (auto [i, port, array] :
       llvm::enumerate(signature.arguments, inputs.arguments))
    if (port.kind != Port::Absent && !port.isOutput)
      parts.push_back(
          formatv("arg{0} = {1}", i,
                  formatArray(array, port.inMemory() || port.lanes > 1,
                              shownElements)));
  return parts.empty() ? "any" : llvm::join(parts, ", ");
}

/// Two runs of one input, and what to call them.
struct Sides {
  const Run &expected, &actual;
  StringRef expectedLabel, actualLabel;
};

Comparison judge(const Subject &subject, const InputSet &inputs, Sides sides) {
  const Ending &ending = sides.actual.ending;
  if (ending.status == Ending::Undecided || ending.why == machine::outOfMemory)
    return unknown(reasonFor(ending, "the compiled program"));
  if (callsDifferently(sides.expected, sides.actual))
    return unknown("a pass changed how values are passed out");

  std::string summary, expected = "finishes", actual;
  Comparison::Symptom symptom = Comparison::Endless;
  if (ending.status == Ending::OutOfFuel) {
    summary = "the compiled program does not end where the source does";
    actual = "runs out of fuel";
  } else if (ending.status == Ending::Undefined) {
    summary = formatv("the compiled program has undefined behaviour where the "
                      "source has none: {0}",
                      ending.why);
    actual = formatv("undefined behaviour ({0})", ending.why);
    symptom = symptomOfUndefined(ending);
  } else if (std::optional<Place> place =
                 findDifference(sides.expected, sides.actual)) {
    summary = formatv("{0} is {1} where the source yields {2}",
                      place->name(sides.expected), place->valueIn(sides.actual),
                      place->valueIn(sides.expected));
    expected = place->describe(sides.expected);
    actual = place->describe(sides.actual);
    symptom = symptomAt(*place, sides.expected, sides.actual);
  } else {
    return {.status = Comparison::Agrees, .agreements = 1};
  }
  Comparison difference = {
      Comparison::Differs,
      summary,
      {{"input", describeInputs(inputs, subject.signature())},
       {sides.expectedLabel.str(), expected},
       {sides.actualLabel.str(), actual}},
      toDirectives(inputs, subject.signature())};
  difference.inputs.entry = subject.entry.name;
  difference.symptom = symptom;
  return difference;
}

/// Folds one more comparison into `total`, and says whether that settles it.
bool accumulate(Comparison &total, Comparison next) {
  bool settles =
      next.status != Comparison::Agrees && next.status != Comparison::Unknown;
  next.agreements += total.agreements;
  if (next.status != Comparison::Unknown ||
      (total.status == Comparison::Unknown && total.summary.empty()))
    total = std::move(next);
  return settles;
}

Comparison failureOf(const DriverRuns &done, const Driver &driver) {
  if (done.status == job::Result::Unsupported)
    return unknown(
        formatv("{0} cannot run it: {1}", driver.name(), done.message).str());
  return {done.status == job::Result::Hung ? Comparison::Hung
                                           : Comparison::Crashed,
          done.message};
}

class SourceBaseline : public Baseline {
public:
  SourceBaseline(const Case &testCase, mlir::Operation *source,
                 const BaselineOptions &options)
      : options(options), specs(testCase.inputs.specs), constants(source),
        subgroupSize(targetOf(source).subgroupSize),
        allowances(testCase.pipeline, source) {}

  Error add(const Case &testCase, Subject subject);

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
  using Judge = llvm::function_ref<Comparison(const Tested &, Executable &)>;

  void noteReason(Obstacle why) {
    if (reason.kind == Obstacle::None)
      reason = std::move(why);
  }
  Run runSource(const Subject &subject, const InputSet &inputs,
                uint64_t fuel) const;
  machine::RunOptions optionsAfter(const Run &expected) const {
    return {.fuel = slowestLowering * expected.fuelUsed +
                    (options.isImpatient ? impatientSpareFuel : spareFuel),
            .subgroupSize = subgroupSize,
            .benignRaces = true};
  }
  Comparison compareEach(mlir::Operation *ir, ArrayRef<Binary> binaries,
                         Judge judgeEntry) const;
  Comparison compareOnDriver(const Tested &tested, Executable &compiled,
                             Driver &driver) const;

  BaselineOptions options;
  std::map<unsigned, Literals> specs;
  Constants constants;
  unsigned subgroupSize;
  Allowances allowances;
  std::vector<Tested> entries;
  bool counts = false;
  Obstacle reason;
  uint64_t longestIrRun = 0;
  uint64_t longestBinaryRun = 0;
};

Run SourceBaseline::runSource(const Subject &subject, const InputSet &inputs,
                              uint64_t fuel) const {
  if (options.narrowIndex && needsWideIndex(inputs))
    return {{Ending::Undecided, describe(machine::Cause::IndexWidth)}};
  return subject.source->run(
      inputs, {.fuel = fuel,
               .subgroupSize = subgroupSize,
               .narrowIndex = options.narrowIndex,
               .emulatedFloatsBelow = allowances.emulatedFloatsBelow,
               .reassociatesFloats = allowances.reassociatesFloats,
               .finiteFloats = allowances.finiteFloats,
               .uninitialisedIsPoison = allowances.uninitialisedIsPoison});
}

Error SourceBaseline::add(const Case &testCase, Subject bound) {
  Tested tested = {std::move(bound)};
  const Subject &subject = tested.subject;
  unsigned sets = 0;
  if (!subject.source)
    noteReason(subject.problem);
  else if (StringRef why = allowances.exemption(subject.entry); !why.empty())
    noteReason({Obstacle::Other, why.str()});
  else if (llvm::count_if(subject.signature().arguments, [](const Port &port) {
             return port.kind != Port::Absent;
           }) > std::ssize(subject.given.arguments))
    sets = options.inputSets;
  else
    sets = subject.source->externals.empty() ? 1 : externalSeeds;

  uint64_t spent = 0, longest = 0;
  uint64_t fuel = options.isImpatient ? impatientFuel : sourceFuel;
  auto wantsMore = [&](unsigned tried) {
    if (tested.trials.empty())
      return tried < sets && spent < 2 * fuel;
    return tested.trials.size() < sets && tried < attemptsPerInput * sets &&
           spent < budgetPerEntry;
  };
  for (unsigned i = 0; wantsMore(i); ++i) {
    InputSet inputs = chooseInputs(i, subject.signature(), subject.given,
                                   constants, options.narrowIndex);
    if (llvm::any_of(tested.trials, [&](const Trial &trial) {
          return haveSameArguments(trial.inputs, inputs) &&
                 (trial.inputs.seed == inputs.seed ||
                  subject.source->externals.empty());
        }))
      continue;
    Run run =
        runSource(subject, inputs,
                  i == 0 ? fuelFor(inputs, fuel) : leastFuel + 8 * longest);
    if (i == 0)
      if (Error error =
              checkExpectations(testCase, subject.signature(), inputs, run))
        return error;
    spent += run.fuelUsed;
    for (const Array &array : inputs.arguments)
      spent += array.values.size();
    if (run.ending.status != Ending::OutOfFuel)
      longest = std::max(longest, std::min(run.fuelUsed, budgetPerEntry));
    if (run.ending.finished())
      tested.trials.push_back({std::move(inputs), std::move(run)});
    else
      noteReason(reasonFor(run.ending, "the source"));
  }
  counts |= !tested.trials.empty();
  entries.push_back(std::move(tested));
  return Error::success();
}

Comparison SourceBaseline::compareEach(mlir::Operation *ir,
                                       ArrayRef<Binary> binaries,
                                       Judge judgeEntry) const {
  Metered meter(Cost::Compare);
  Comparison total;
  bool usesSpirv = false;
  for (const Tested &tested : entries) {
    if (tested.trials.empty())
      continue;
    Expected<std::unique_ptr<Executable>> compiled = tested.subject.loadFrom(
        {.ir = ir, .binaries = binaries, .narrowIndex = options.narrowIndex});
    usesSpirv |= compiled && (*compiled)->usesSpirv;
    if (accumulate(total, compiled
                              ? judgeEntry(tested, **compiled)
                              : unknown(Obstacle::from(compiled.takeError()))))
      break;
  }
  if (total.status == Comparison::Unknown && total.summary.empty())
    total = reason.kind == Obstacle::None ? unknown("there is nothing to run")
 : unknown(reason);
  total.inputs.specs = specs;
  total.usesSpirv = usesSpirv;
  return total;
}

Comparison SourceBaseline::compare(mlir::Operation *ir,
                                   ArrayRef<Binary> binaries) {
  return compareEach(
      ir, binaries, [&](const Tested &tested, Executable &compiled) {
        Comparison total;
        for (const auto &[inputs, expected] : tested.trials) {
          machine::RunOptions limits = optionsAfter(expected);
          limits.fuel =
              binaries.empty()
                  ? std::max(limits.fuel, translationSlack * longestBinaryRun)
                  : translationSlack * std::max(limits.fuel, longestIrRun);
          Run actual = compiled.run(inputs, limits);
          uint64_t &longest =
              binaries.empty() ? longestIrRun : longestBinaryRun;
          if (actual.ending.finished())
            longest = std::max(longest, actual.fuelUsed);
          if (allowances.assumesIndependence &&
              actual.ending.why == machine::dataRace)
            return unknown("a pass assumes that a loop is parallel");
          if (accumulate(total,
                         judge(tested.subject, inputs,
                               {expected, actual, "reference",
                                compiled.usesSpirv ? "spirv" : "compiled"})))
            break;
        }
        return total;
      });
}

/// The driver is held to a run of the same binary on the machine, with the
/// driver's subgroup size and all its freedom with floats.
Comparison SourceBaseline::compareOnDriver(const Tested &tested,
                                           Executable &compiled,
                                           Driver &driver) const {
  if (!compiled.usesSpirv)
    return unknown("it launches no SPIR-V kernel");
  std::vector<const InputSet *> inputs;
  std::vector<Run> allowed;
  Comparison total = unknown("no input is defined on a driver");
  for (const Trial &trial : tested.trials) {
    machine::RunOptions loose = optionsAfter(trial.expected);
    Run exact = compiled.run(trial.inputs, loose);
    if (!exact.ending.finished() || findDifference(trial.expected, exact))
      continue;
    loose.subgroupSize = std::max(driver.subgroupSize(), 1U);
    loose.driverFloats = true;
    Run run = compiled.run(trial.inputs, loose);
    if (run.ending.finished()) {
      inputs.push_back(&trial.inputs);
      allowed.push_back(std::move(run));
    }
  }
  if (inputs.empty())
    return total;

  DriverRuns done = compiled.run(inputs, {.fuel = 100 * sourceFuel}, driver);
  if (done.status != job::Result::Ok)
    return failureOf(done, driver);
  for (auto [set, expected, actual] : llvm::zip(inputs, allowed, done.runs))
    if (accumulate(total, judge(tested.subject, *set,
                                {expected, actual, "spirv", driver.name()})))
      break;
  return total;
}

Comparison SourceBaseline::compare(mlir::Operation *ir,
                                   ArrayRef<Binary> binaries, Driver &driver) {
  if (binaries.empty())
    return unknown("there is no binary");
  return compareEach(ir, binaries,
                     [&](const Tested &tested, Executable &compiled) {
                       return compareOnDriver(tested, compiled, driver);
                     });
}

std::string SourceBaseline::observe(const Comparison &difference,
                                    mlir::Operation *ir,
                                    ArrayRef<Binary> binaries, Driver &driver) {
  auto tested = llvm::find_if(entries, [&](const Tested &candidate) {
    return candidate.subject.entry.name == difference.inputs.entry &&
           !candidate.trials.empty();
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
  InputSet inputs = chooseInputs(0, subject.signature(), *given, constants,
                                 options.narrowIndex);
  Run expected = runSource(subject, inputs, fuelFor(inputs));
  Run onMachine = (*compiled)->run(inputs, optionsAfter(expected));
  // A kernel that never ends would only cost the driver its time-out.
  if (!expected.ending.finished() ||
      onMachine.ending.status == Ending::OutOfFuel)
    return "";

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
  Expected<std::vector<Subject>> subjects = findSubjects(testCase, {source});
  if (!subjects)
    return subjects.takeError();
  auto baseline = std::make_unique<SourceBaseline>(testCase, source, options);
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
