#include "harness/search/CaseSource.h"

#include "core/Errors.h"
#include "core/Meter.h"
#include "generators/Vocabulary.h"
#include "generators/model/Model.h"
#include "generators/own/Own.h"

#include "harness/census/Generators.h"
#include "llvm/ADT/Sequence.h"

namespace phifuzz {

/// How often a generator is asked for a case that the compiler has the words
/// for.
static constexpr unsigned attemptsAtCase = 12;

static Case writeCovered(const Generator &generator, Choices &choices,
                         const CaseSource &source) {
  choices.vocabulary = source.vocabulary.get();
  bool isUsers =
      &generator == source.mutator.get() || &generator == &gen::ownGenerator();
  for (unsigned attempt = 1;; ++attempt) {
    Case testCase = generator.generate(choices, source.options);
    if (isUsers || !source.vocabulary || !source.vocabulary->covers ||
        attempt == attemptsAtCase || source.vocabulary->covers(testCase))
      return testCase;
  }
}

/// Whether the compiler has all the ops of some program that it writes
/// unbidden.
static bool isOfUse(const Generator &generator, const CaseSource &source) {
  return !source.vocabulary ||
         llvm::any_of(llvm::seq(attemptsAtCase), [&](unsigned seed) {
           Choices choices(seed);
           return source.vocabulary->covers(
               {.program =
                    generator.generate(choices, source.options).program});
         });
}

llvm::Error CaseSource::selectGenerators(llvm::ArrayRef<std::string> names) {
  const Generator &model = gen::modelGenerator();
  bool isWhole = vocabulary && vocabulary->drawSetting;
  for (const std::string &name : names)
    if ((name == model.name) != isWhole)
      return badInput("the generator 'model' is the one for --iree-compile and "
                      "--compile-and-run, and for no other compiler");
  if (isWhole) {
    generators = {&model};
    return llvm::Error::success();
  }
  const Generator &own = gen::ownGenerator();
  bool hasOwnOps = vocabulary && !vocabulary->ownOps.empty();
  if (llvm::is_contained(names, own.name) && !hasOwnOps)
    return badInput("the generator 'own' knows no op of yours that has a "
                    "meaning; give --semantics, or --seeds that hold some");
  bool namesMutator = llvm::is_contained(names, mutateRow().name);
  if (namesMutator && !mutator)
    return badInput("the generator 'mutate' needs files to start from; name "
                    "their folder with --seeds");
  for (const std::string &name : names)
    if (!llvm::is_contained(llvm::map_range(census::everyGenerator(),
                                            std::mem_fn(&Generator::name)),
                            name) &&
        name != mutateRow().name && name != own.name)
      return badInput("there is no generator '" + name +
                      "'; 'phifuzz list generators' names them");
  for (const Generator &generator : census::everyGenerator())
    if (names.empty() ? generator.oldestRelease <= options.release &&
                            isOfUse(generator, *this)
                      : llvm::is_contained(names, generator.name))
      generators.push_back(&generator);
  if (mutator && (names.empty() || namesMutator))
    generators.push_back(mutator.get());
  if (hasOwnOps && (names.empty() || llvm::is_contained(names, own.name)))
    generators.push_back(&own);
  if (generators.empty())
    return broken("no generator writes programs for MLIR " +
                  llvm::Twine(options.release));
  return llvm::Error::success();
}

const Generator &CaseSource::generatorOf(uint64_t index) const {
  unsigned total = 0;
  for (const Generator *generator : generators)
    total += generator->weight;
  uint64_t draw = mixSeed(seedOf(index), 0) % total;
  const Generator *const *chosen = generators.data();
  for (; draw >= (*chosen)->weight; ++chosen)
    draw -= (*chosen)->weight;
  return **chosen;
}

CaseSource::Generated CaseSource::generate(
    uint64_t index,
    const std::map<std::string, FeatureWeights> &weights) const {
  const Generator &generator = generatorOf(index);
  auto own = weights.find(generator.name.str());
  Choices choices(seedOf(index), own == weights.end() ? nullptr : &own->second);
  return generate(index, generator, choices);
}

CaseSource::Generated CaseSource::generate(uint64_t index,
                                           const Generator &generator,
                                           Choices &choices) const {
  Metered meter(Cost::Generate);
  Case testCase = writeCovered(generator, choices, *this);
  testCase.file =
      llvm::formatv("{0}-{1:d6}.mlir", generator.name, index * shards + shard);
  // A near miss is about the pipeline that it came with.
  if (testCase.invalid.empty())
    llvm::cantFail(pipelines.applyTo(testCase));
  return {&generator, std::move(testCase), choices.features()};
}

} // namespace phifuzz
