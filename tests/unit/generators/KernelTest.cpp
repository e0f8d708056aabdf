#include "generators/kernel/Kernel.h"
#include "generators/common/Literals.h"
#include "oracles/refinement/Baseline.h"
#include "tests/unit/generators/Programs.h"

#include "mlir/IR/Verifier.h"

#include <gmock/gmock.h>

namespace phifuzz {
namespace {

using testing::HasSubstr;
using testing::Not;

class Kernels : public testing::Test {
protected:
  /// Null, after a failure, unless the program verifies.
  Ir parse(const Case &generated) {
    FirstError error(*context);
    Ir module = parseUnverified(generated.program, *context);
    if (module && succeeded(mlir::verify(module.get())))
      return module;
    ADD_FAILURE() << error.message << " in line " << error.line << " of\n"
                  << generated.program;
    return {};
  }

  const Generator generator = kernelGenerator();
  std::unique_ptr<mlir::MLIRContext> context = createContext();
};

TEST_F(Kernels, Verify) {
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    GeneratorOptions options = {.size = 1 + static_cast<unsigned>(seed % 120),
                                .release = seed % 7 ? 22U : 19U};
    ASSERT_TRUE(parse(generateCase(generator, seed, options))) << seed;
  }
}

TEST_F(Kernels, AreDefinedAtBothWidthsOfIndex) {
  constexpr unsigned count = 1000;
  std::vector<std::string> reasons;
  for (uint64_t seed = 0; seed < count; ++seed) {
    Case generated = generateCase(generator, seed, {.size = 60});
    Ir module = parse(generated);
    ASSERT_TRUE(module);
    auto baseline = Baseline::create(generated, module.get(),
                                     {.inputSets = 2, .narrowIndex = true});
    ASSERT_TRUE(bool(baseline)) << toString(baseline.takeError());
    if (llvm::StringRef reason = (*baseline)->inconclusive(); !reason.empty())
      reasons.push_back(std::to_string(seed) + ": " + reason.str());
  }
  EXPECT_LE(reasons.size(), count / 100) << testing::PrintToString(reasons);
}

TEST_F(Kernels, AreDefinedOnBoundaryInputs) {
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Case generated = generateCase(generator, seed, {.size = 60});
    Choices choices(seed);
    // The first argument is always a buffer of eight i32.
    for (unsigned i = 0; i < 8; ++i)
      generated.inputs.args[0].values.push_back(
          gen::randomLiteral(choices, gen::i32));
    Ir module = parse(generated);
    ASSERT_TRUE(module);
    auto run = listRun(generated, module.get(), nullptr, {}, nullptr);
    ASSERT_TRUE(bool(run)) << seed << ": " << toString(run.takeError());
    EXPECT_EQ(run->undefined, "") << seed;
    for (const std::string &line : run->lines)
      EXPECT_THAT(line, Not(HasSubstr("poison"))) << seed;
  }
}

TEST_F(Kernels, HaveAboutAsManyOpsAsAskedFor) {
  for (unsigned size : {40, 400, 4000}) {
    unsigned count = 20'000 / size;
    unsigned total = 0;
    for (uint64_t seed = 0; seed < count; ++seed) {
      Ir module = parse(generateCase(generator, seed, {.size = size}));
      ASSERT_TRUE(module);
      total += countOps(module.get());
    }
    EXPECT_GT(total / count, size * 2 / 3);
    EXPECT_LT(total / count, size * 3 / 2);
  }
}

TEST_F(Kernels, LeaveOutWhatSteeringDenies) {
  FeatureWeights weights;
  for (const char *feature : {"scf.while", "canonicalize", "arith.remsi/i32",
                              "arith.remsi/i32/unlowered"})
    weights[feature] = 0;
  auto hasDeniedRemainder = [](mlir::Operation *op) {
    return op->getName().getStringRef() == "arith.remsi" &&
                   op->getResult(0).getType().isInteger(32)
               ? mlir::WalkResult::interrupt()
               : mlir::WalkResult::advance();
  };
  for (uint64_t seed = 0; seed < 500; ++seed) {
    Choices choices(seed, &weights);
    Case generated = generator.generate(choices, {});
    EXPECT_THAT(generated.program, Not(HasSubstr("scf.while")));
    EXPECT_THAT(generated.pipeline, Not(HasSubstr("(canonicalize")));
    Ir module = parse(generated);
    ASSERT_TRUE(module);
    EXPECT_FALSE(module->walk(hasDeniedRemainder).wasInterrupted()) << seed;
  }
}

TEST_F(Kernels, VerifyWhenSteeringDeniesMostFeatures) {
  FeatureWeights weights;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Choices choices(seed, &weights);
    ASSERT_TRUE(parse(generator.generate(choices, {}))) << seed;
    for (const std::string &feature : choices.features())
      weights[feature] = 0.2;
  }
}

} // namespace
} // namespace phifuzz
