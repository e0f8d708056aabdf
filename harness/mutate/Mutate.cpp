#include "harness/mutate/Mutate.h"

#include "harness/mutate/Mutations.h"
#include "harness/mutate/Workshop.h"
#include "harness/sandbox/QuietChild.h"

#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace phifuzz::mutate {
namespace {

constexpr unsigned donorsPerCase = 3;
constexpr unsigned opsOfSizePerStep = 5;
constexpr unsigned maxSteps = 64;
/// Steering makes things rare and never impossible, so after this many draws
/// that it denies, the last one stands.
constexpr unsigned maxDenials = 16;
constexpr unsigned maxAvoidedOps = 4;
/// An order comes to nothing when no step applies, or when MLIR dies on it.
constexpr unsigned ordersPerCase = 8;

class Mutator {
public:
  Mutator(std::vector<Seed> given, const SeedOptions &options,
          std::shared_ptr<Toolchain> compiler);

  Case generate(Choices &choices, const GeneratorOptions &options);

private:
  size_t drawBase(Choices &choices) const;
  std::vector<size_t> drawDonors(Choices &choices, size_t base) const;
  Mutant fill(const Order &order);
  std::string steer(Choices &choices, Order order);

  std::shared_ptr<Toolchain> toolchain;
  std::vector<Seed> seeds;
  /// By content, so that steering outlasts a renaming and forgets an edit.
  std::vector<std::string> featureOfSeed;
  std::map<std::string, std::vector<size_t>> seedsWithOp;
  Workshop workshop;
  QuietChild child;
};

Mutator::Mutator(std::vector<Seed> given, const SeedOptions &options,
                 std::shared_ptr<Toolchain> compiler)
    : toolchain(std::move(compiler)), seeds(std::move(given)),
      workshop(seeds, *toolchain, options.verifyWithTool),
      child(
          [this](StringRef order) {
            return wire::encode(workshop.fill(wire::decode<Order>(order)));
          },
          options.timeout) {
  for (auto [index, seed] : llvm::enumerate(seeds)) {
    featureOfSeed.push_back(
        "seed/" + llvm::utohexstr(llvm::xxh3_64bits(seed.testCase.pipeline +
                                                    seed.testCase.program)));
    for (const std::string &op : seed.ops)
      seedsWithOp[op].push_back(index);
  }
}

size_t Mutator::drawBase(Choices &choices) const {
  Choices::Scope scope(choices, Part::Plan);
  size_t base = choices.below(seeds.size());
  for (unsigned denials = 0;
       denials < maxDenials && !choices.takeCommon(featureOfSeed[base]);
       ++denials)
    base = choices.below(seeds.size());
  return base;
}

/// Seeds that share an op with the base, whose other ops its pipeline is the
/// most likely to take.
std::vector<size_t> Mutator::drawDonors(Choices &choices, size_t base) const {
  Choices::Scope scope(choices, Part::Plan);
  const Seed &receiver = seeds[base];
  std::vector<size_t> donors;
  for (unsigned i = 0; i < donorsPerCase && !receiver.needsOwnContext; ++i) {
    size_t donor = choices.pick(seedsWithOp.at(choices.pick(receiver.ops)));
    if (donor != base && !seeds[donor].needsOwnContext &&
        (receiver.testCase.allowUnregistered ||
         !seeds[donor].testCase.allowUnregistered))
      donors.push_back(donor);
  }
  return donors;
}

uint64_t drawMutation(Choices &choices) {
  static const std::vector<uint64_t> urn = [] {
    std::vector<uint64_t> positions;
    for (auto [position, mutation] : llvm::enumerate(allMutations()))
      positions.insert(positions.end(), mutation.weight, position);
    return positions;
  }();
  uint64_t drawn = choices.pick(urn);
  for (unsigned denials = 0;
       denials < maxDenials &&
       !choices.take(("mutation/" + allMutations()[drawn].name).str());
       ++denials)
    drawn = choices.pick(urn);
  return drawn;
}

std::vector<Order::Step> drawSteps(Choices &choices, unsigned size) {
  std::vector<Order::Step> steps(
      choices.between(1, std::clamp(size / opsOfSizePerStep, 1U, maxSteps)));
  for (Order::Step &step : steps) {
    Choices::Scope scope(choices, Part::Statement);
    step.seed = choices.bits();
    step.mutation = drawMutation(choices);
  }
  return steps;
}

Mutant Mutator::fill(const Order &order) {
  auto reply = llvm::expectedToOptional(child.ask(wire::encode(order)));
  return reply ? wire::decode<Mutant>(*reply) : Mutant();
}

/// Which ops an order touches shows only once it is filled, so it is filled
/// again without each op that steering denies.
std::string Mutator::steer(Choices &choices, Order order) {
  while (true) {
    Mutant mutant = fill(order);
    auto denied = llvm::find_if(mutant.touched, [&](const std::string &op) {
      return !choices.takeCommon(op + "/mutated");
    });
    if (denied == mutant.touched.end() || order.avoided.size() == maxAvoidedOps)
      return std::move(mutant.program);
    order.avoided.push_back(*denied);
  }
}

Case Mutator::generate(Choices &choices, const GeneratorOptions &options) {
  size_t base = drawBase(choices);
  Case testCase = seeds[base].testCase;
  testCase.line = 1;
  // The seed's arguments may be the only ones on which it is defined. Without
  // them, many are tried.
  if (choices.percent(50))
    testCase.inputs.args.clear();
  for (unsigned i = 0; i < ordersPerCase; ++i) {
    std::vector<size_t> donors = drawDonors(choices, base);
    std::vector<Order::Step> steps = drawSteps(choices, options.size);
    std::string program = steer(choices, {base, donors, steps, {}});
    if (program.empty())
      continue;
    // Its inputs were for other shapes.
    if (llvm::any_of(steps,
                     [](const Order::Step &step) {
                       return allMutations()[step.mutation].name == "shape";
                     }) &&
        StringRef(program).contains("tensor<"))
      testCase.inputs.args = testCase.inputs.shapes = {};
    testCase.program = std::move(program);
    break;
  }
  testCase.program.insert(0, "// From " + seeds[base].origin + "\n");
  return testCase;
}

} // namespace

std::shared_ptr<const Generator>
createGenerator(std::vector<Seed> seeds, const SeedOptions &options,
                std::shared_ptr<Toolchain> toolchain) {
  auto mutator = std::make_shared<Mutator>(std::move(seeds), options,
                                           std::move(toolchain));
  auto generator = std::make_shared<Generator>(mutateRow());
  generator->generate = std::bind_front(&Mutator::generate, mutator);
  return generator;
}

llvm::Expected<std::shared_ptr<const Generator>>
loadGenerator(const SeedOptions &options, const ToolchainOptions &compiler,
              llvm::function_ref<void(StringRef)> warn,
              std::vector<Seed> *loaded) {
  llvm::Expected<std::unique_ptr<Toolchain>> toolchain =
      createToolchain(compiler);
  if (!toolchain)
    return toolchain.takeError();
  llvm::Expected<std::vector<Seed>> seeds =
      loadSeeds(options, **toolchain, warn);
  if (!seeds)
    return seeds.takeError();
  if (loaded)
    *loaded = *seeds;
  return createGenerator(std::move(*seeds), options, std::move(*toolchain));
}

} // namespace phifuzz::mutate
