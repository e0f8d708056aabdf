#include "harness/campaign/Plan.h"

#include "generators/Mutation.h"
#include "harness/campaign/Curiosity.h"

namespace phifuzz {

static constexpr unsigned candidates = 3;

const FeatureWeights *PlanFollower::weightsFor(const Plan &plan) const {
  auto found = weights.find(plan.generator);
  return found == weights.end() ? nullptr : &found->second;
}

CaseSource::Generated PlanFollower::write(const Plan &plan, uint64_t index,
                                          Choices &choices) const {
  auto generator = llvm::find_if(source.generators, [&](const auto &some) {
    return some->name == plan.generator;
  });
  return source.generate(index, **generator, choices);
}

Choices PlanFollower::choicesOf(const Plan &plan, uint64_t index,
                                unsigned candidate, Tape &storage) const {
  // The first two streams of an index pick its generator and its plan.
  uint64_t seed = mixSeed(source.seedOf(index), 2 + candidate);
  if (plan.parentName.empty())
    return Choices(seed, weightsFor(plan));
  storage = plan.donor.empty()
                ? mutate(decode(plan.parent), seed)
                : crossOver(decode(plan.parent), decode(plan.donor), seed);
  return Choices(storage, weightsFor(plan));
}

PlanFollower::Choice PlanFollower::choose(const Plan &plan,
                                          uint64_t index) const {
  if (plan.generator.empty())
    return {source.generate(index, weights)};
  Tape tape;
  // One mutant in five is its parent's case again.
  Case parent;
  if (!plan.parentName.empty()) {
    tape = decode(plan.parent);
    Choices choices(tape, weightsFor(plan));
    parent = write(plan, index, choices).testCase;
  }
  Choice best;
  double highest = -1;
  for (unsigned candidate = 0; candidate < candidates; ++candidate) {
    Choices choices = choicesOf(plan, index, candidate, tape);
    CaseSource::Generated generated = write(plan, index, choices);
    bool isOld = generated.testCase.program == parent.program &&
                 generated.testCase.pipeline == parent.pipeline;
    double appeal =
        isOld ? 0 : curiosity.appealOf(generated.features, weightsFor(plan));
    if (appeal > highest) {
      highest = appeal;
      best = {std::move(generated), candidate};
    }
  }
  return best;
}

std::string PlanFollower::tapeOf(const Plan &plan, uint64_t index,
                                 unsigned candidate) const {
  Tape storage;
  Choices choices = choicesOf(plan, index, candidate, storage);
  choices.record();
  write(plan, index, choices);
  return encode(choices.tape());
}

} // namespace phifuzz
