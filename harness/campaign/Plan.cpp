#include "harness/campaign/Plan.h"

#include "generators/Mutation.h"

namespace phifuzz {

/// One mutant in five gives its parent's case again, and checking that costs
/// far more than drawing another.
static constexpr unsigned triesForAnotherCase = 4;

CaseSource::Generated
followPlan(const Plan &plan, const CaseSource &source, uint64_t index,
           const std::map<std::string, FeatureWeights> &weights,
           std::string *recorded) {
  if (plan.generator.empty())
    return source.generate(index, weights);
  const Generator *generator =
      *llvm::find_if(source.generators, [&](const Generator *some) {
        return some->name == plan.generator;
      });
  auto found = weights.find(plan.generator);
  const FeatureWeights *own = found == weights.end() ? nullptr : &found->second;
  auto generate = [&](Choices choices) {
    if (recorded)
      choices.record();
    auto generated = source.generate(index, *generator, choices);
    if (recorded)
      *recorded = encode(choices.tape());
    return generated;
  };
  if (plan.parentName.empty())
    return generate(Choices(source.seedOf(index), own));

  Tape parent = decode(plan.parent);
  Case old = generate(Choices(parent, own)).testCase;
  for (unsigned tries = 1;; ++tries) {
    uint64_t seed = mixSeed(source.seedOf(index), tries + 1);
    Tape mutant = plan.donor.empty()
                      ? mutate(parent, seed)
                      : crossOver(parent, decode(plan.donor), seed);
    CaseSource::Generated generated = generate(Choices(mutant, own));
    if (tries == triesForAnotherCase ||
        generated.testCase.program != old.program ||
        generated.testCase.pipeline != old.pipeline)
      return generated;
  }
}

} // namespace phifuzz
