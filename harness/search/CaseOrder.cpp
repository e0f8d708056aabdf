#include "harness/search/CaseOrder.h"

#include "generators/Mutation.h"
#include "harness/search/Curiosity.h"

#include "llvm/ADT/StringExtras.h"

namespace phifuzz {

bool mentions(const Case &testCase, llvm::StringRef name) {
  auto isOfName = [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("._-").contains(letter);
  };
  llvm::StringRef text =
      name.contains('.') ? testCase.program : testCase.pipeline;
  for (size_t at = 0; (at = text.find(name, at)) != text.npos; ++at)
    if ((at == 0 || !isOfName(text[at - 1])) &&
        text.substr(at + name.size(), 1).find_if(isOfName) == text.npos)
      return true;
  return false;
}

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
  choices.wanted = plan.wanted;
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
    // Each wanted feature counts for more than all that follow it.
    double appeal = 0;
    bool hasAll = !isOld && !plan.wanted.empty();
    for (const std::string &feature : plan.wanted) {
      bool has = llvm::binary_search(generated.features, feature) ||
                 mentions(generated.testCase, feature);
      appeal = 2 * appeal + has;
      hasAll &= has;
    }
    if (plan.wanted.empty() && plan.candidates > 1)
      appeal = curiosity.appealOf(generated.features, weightsFor(plan));
    if (isOld)
      appeal = 0;
    if (appeal > highest) {
      highest = appeal;
      best = {std::move(generated), candidate};
    }
    if (hasAll)
      break;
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
