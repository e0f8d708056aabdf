#include "oracles/refinement/Trials.h"

#include "oracles/refinement/Judge.h"

#include "llvm/Support/MathExtras.h"

using llvm::Error;

namespace phifuzz::refinement {

using machine::Ending;

/// Once an entry has a run that finishes, the further runs of the fixed
/// sequence share this many steps and scalars.
constexpr uint64_t budgetPerEntry = 800'000;
/// What each of those may use even if the earlier ones were short.
constexpr uint64_t leastFuel = 10'000;
constexpr unsigned attemptsPerInput = 3;
/// However slow a source is, a thorough baseline tries so many inputs while
/// they keep within the fuel of one run.
constexpr size_t leastThoroughInputs = 4;
/// How far a search goes on in the fixed sequence.
constexpr uint64_t searchedSets = 1024;

static uint64_t scalarsOf(const InputSet &inputs) {
  uint64_t count = 0;
  for (const Array &array : inputs.arguments)
    count += array.values.size();
  return count;
}

uint64_t costOf(const InputSet &inputs, const Run &run) {
  return run.fuelUsed + scalarsOf(inputs) + 40;
}

static bool needsWideIndex(const InputSet &inputs) {
  return llvm::any_of(inputs.arguments, [](const Array &array) {
    return array.type.kind == machine::Type::Index &&
           llvm::any_of(array.values, [](const machine::Value &value) {
             return !llvm::isInt<32>(static_cast<int64_t>(value.bits));
           });
  });
}

Run Trials::run(const InputSet &inputs, uint64_t fuel,
                machine::ComparisonLog *log) const {
  if (rules.narrowIndex && needsWideIndex(inputs))
    return {{Ending::Undecided, describe(machine::Cause::IndexWidth)}};
  machine::RunOptions options = rules;
  options.fuel = fuel;
  options.comparisons = log;
  return subject.source->run(inputs, options);
}

Run Trials::runSource(const InputSet &inputs) const {
  // Enough for a few passes over large buffers, whatever the limit.
  return run(inputs, limits.fuel + 100 * scalarsOf(inputs), nullptr);
}

Run Trials::probe(const InputSet &inputs, machine::ComparisonLog *log) const {
  return run(inputs, leastFuel + 8 * longest, log);
}

/// Not `llvm::hash_value`, which may differ between processes.
uint64_t Trials::fingerprintOf(const InputSet &inputs) const {
  uint64_t hash = subject.source->externals.empty() ? 0 : inputs.seed;
  auto mix = [&](uint64_t word) {
    hash = (hash + 1) * 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 29) ^ word) * 0xbf58476d1ce4e5b9;
    hash ^= hash >> 32;
  };
  for (const Array &array : inputs.arguments) {
    llvm::for_each(array.shape, mix);
    for (const machine::Value &value : array.values)
      mix(value.bits);
  }
  return hash;
}

void Trials::keep(Trial trial) {
  const Ending &ending = trial.expected.ending;
  if (!trial.counts()) {
    if (obstacle.kind == Obstacle::None)
      obstacle = obstacleOf(ending, "the source", limits);
    return;
  }
  if (!tried.insert(fingerprintOf(trial.inputs)).second)
    return;
  finished += ending.finished();
  all.push_back(std::move(trial));
}

Error Trials::choose(const Case &testCase, const BaselineOptions &options) {
  const Signature &signature = subject.signature();
  bool hasExternals = !subject.source->externals.empty();
  unsigned sets = hasExternals ? externalSeeds : 1;
  if (llvm::count_if(signature.arguments, [](const Port &port) {
        return port.kind != Port::Absent;
      }) > std::ssize(subject.given.arguments))
    sets = options.inputSets;

  uint64_t spent = 0;
  auto wantsMore = [&](unsigned attempts) {
    if (finished == 0)
      return attempts < sets && spent < 2 * limits.fuel;
    bool isAffordable = spent < budgetPerEntry ||
                        (options.isThorough && finished < leastThoroughInputs &&
                         spent < limits.fuel);
    return finished < sets && attempts < attemptsPerInput * sets &&
           isAffordable;
  };
  Constants constants(subject.source->origins);
  for (unsigned i = 0; wantsMore(i); ++i) {
    InputSet inputs =
        chooseInputs(i, signature, subject.given, constants, rules.narrowIndex);
    if (tried.contains(fingerprintOf(inputs)))
      continue;
    // Until a run has finished, nothing tells how long one takes.
    bool hasAllFuel =
        i == 0 || (finished == 0 && (options.isThorough || options.fuel));
    Run run = hasAllFuel ? runSource(inputs) : probe(inputs);
    if (i == 0) {
      if (Error error = checkExpectations(testCase, signature, inputs, run))
        return error;
      hasOpenExpectation = !decidesExpectations(testCase, run);
    }
    spent += run.fuelUsed + scalarsOf(inputs);
    if (run.ending.status != Ending::OutOfFuel)
      longest = std::max(longest, options.isThorough
                                      ? run.fuelUsed
                                      : std::min(run.fuelUsed, budgetPerEntry));
    keep({std::move(inputs), std::move(run)});
  }
  return Error::success();
}

void Trials::search(uint64_t budget) {
  InputSpace open = space();
  if (open.empty() || budget < 4 * longest)
    return;
  Constants constants(subject.source->origins);
  auto chosen = [&](unsigned number) {
    return chooseInputs(number, subject.signature(), subject.given, constants,
                        rules.narrowIndex);
  };
  // Its shapes and outputs serve all that follow.
  InputSet inputs = all.empty() ? chosen(0) : all.front().inputs;

  Steering steering(open);
  uint64_t spent = 0;
  auto attempt = [&](const InputSet &candidate, machine::ComparisonLog &log) {
    Run run = probe(candidate, &log);
    spent += costOf(candidate, run);
    keep({candidate, std::move(run), /*isSpare=*/true});
  };
  // Says whether it got through all before `spent` reached `limit`.
  auto sweep = [&](uint64_t count, uint64_t limit, auto make) {
    uint64_t number = 0;
    for (; number < count && spent < limit; ++number) {
      make(number);
      machine::ComparisonLog log;
      attempt(inputs, log);
      steering.note(inputs, log);
    }
    return number == count;
  };

  uint64_t affordable = budget / costOf(inputs, {.fuelUsed = longest});
  if (std::optional<uint64_t> size = open.sizeWithin(affordable, inputs))
    isWhole = sweep(*size, 2 * budget,
                    [&](uint64_t number) { open.enumerate(number, inputs); });
  if (isWhole && subject.source->externals.empty())
    return;
  for (unsigned length : {2, 3}) {
    Crossing crossing(open, constants, length);
    sweep(crossing.size(), spent + budget / 4,
          [&](uint64_t number) { crossing.apply(number, inputs); });
  }
  sweep(searchedSets, spent + budget / 4,
        [&](uint64_t number) { inputs = chosen(number); });
  uint64_t limit = spent + budget / 4;
  steering.search([&](const InputSet &candidate, machine::ComparisonLog &log) {
    if (spent >= limit)
      return false;
    attempt(candidate, log);
    return true;
  });
}

} // namespace phifuzz::refinement
