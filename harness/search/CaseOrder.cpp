#include "harness/search/CaseOrder.h"

#include "generators/Mutation.h"
#include "harness/search/Curiosity.h"

namespace phifuzz {

struct PlanFollower::Ancestors {
  explicit Ancestors(const CaseOrder &plan) {
    if (!plan.parentName.empty())
      parent = decode(plan.parent);
    if (!plan.donor.empty())
      donor = decode(plan.donor);
  }

  std::optional<Tape> parent;
  std::optional<Tape> donor;
};

const FeatureWeights *PlanFollower::weightsFor(const CaseOrder &plan) const {
  auto found = weights.find(plan.generator);
  return found == weights.end() ? nullptr : &found->second;
}

CaseSource::Generated PlanFollower::write(const CaseOrder &plan, uint64_t index,
                                          Choices &choices) const {
  auto generator = llvm::find_if(source.generators, [&](const auto &some) {
    return some->name == plan.generator;
  });
  return source.generate(index, **generator, choices);
}

Choices PlanFollower::choicesOf(const CaseOrder &plan,
                                const Ancestors &ancestors, uint64_t index,
                                unsigned candidate, Tape &storage) const {
  // The first candidate is the case that there would be without feedback. The
  // first two streams of an index pick its generator and its plan.
  uint64_t seed = source.seedOf(index);
  if (candidate > 0)
    seed = mixSeed(seed, 1 + candidate);
  if (!ancestors.parent)
    return Choices(seed, weightsFor(plan));
  storage = ancestors.donor
                ? crossOver(*ancestors.parent, *ancestors.donor, seed)
                : mutate(*ancestors.parent, seed);
  return Choices(storage, weightsFor(plan));
}

PlanFollower::Choice PlanFollower::choose(const CaseOrder &plan,
                                          uint64_t index) const {
  if (plan.generator.empty())
    return {source.generate(index, weights)};
  Ancestors ancestors(plan);
  // One mutant in five is its parent's case again.
  Case parent;
  if (ancestors.parent) {
    Choices choices(*ancestors.parent, weightsFor(plan));
    parent = write(plan, index, choices).testCase;
  }
  Choice best;
  double highest = -1;
  for (unsigned candidate = 0; candidate < plan.candidates; ++candidate) {
    Tape tape;
    Choices choices = choicesOf(plan, ancestors, index, candidate, tape);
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

std::string PlanFollower::tapeOf(const CaseOrder &plan, uint64_t index,
                                 unsigned candidate) const {
  Tape storage;
  Choices choices = choicesOf(plan, Ancestors(plan), index, candidate, storage);
  choices.record();
  write(plan, index, choices);
  return encode(choices.tape());
}

} // namespace phifuzz
