#include "generators/cfg/Cfg.h"
#include "harness/compile/Toolchain.h"
#include "oracles/refinement/Baseline.h"
#include "oracles/spirv/Validator.h"

#include <gmock/gmock.h>

#include <set>

namespace phifuzz {
namespace {

/// Shapes that SPIR-V allows, and that MLIR 22 serializes wrongly.
FeatureWeights withoutBrokenShapes() {
  FeatureWeights weights;
  for (const char *feature :
       {"spirv.BranchConditional/one-target", "spirv.Switch/one-target",
        "spirv.Switch/i64", "spirv.mlir.loop/merge-arguments",
        "spirv.mlir.loop/nested-in-continue",
        "spirv.mlir.loop/nested-in-header",
        "spirv.mlir.selection/nested-in-header"})
    weights[feature] = 0;
  return weights;
}

TEST(Cfg, ProgramsMeetVulkansRulesAndAreDefined) {
  auto toolchain = llvm::cantFail(createToolchain({}));
  FeatureWeights weights = withoutBrokenShapes();
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Choices choices(seed, &weights);
    Case testCase =
        gen::cfg::generate(choices, {.size = seed % 4 ? 40u : 150u});
    testCase.pipeline = "builtin.module()";
    SCOPED_TRACE(testCase.program);
    Trace trace = llvm::cantFail(toolchain->compile(testCase, {}));
    ASSERT_FALSE(trace.failure) << trace.failure->message;
    ASSERT_EQ(spirv::validate(trace.binaries.at(0).words).message, "");
    auto baseline = llvm::cantFail(
        Baseline::create(testCase, trace.source.get(), {.inputSets = 1}));
    ASSERT_EQ(baseline->inconclusive(), "");
  }
}

TEST(Cfg, ReachesEveryShapeOfControlFlow) {
  std::set<std::string> seen;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Choices choices(seed);
    gen::cfg::generate(choices, {});
    for (std::string &feature : choices.features())
      seen.insert(std::move(feature));
  }
  EXPECT_THAT(
      seen,
      testing::IsSupersetOf(
          {"construct/in-a-row", "construct/nested",
           "spirv.BranchConditional/arguments",
           "spirv.BranchConditional/one-target", "spirv.Return/early",
           "spirv.Switch/arguments", "spirv.Switch/fall-through",
           "spirv.mlir.loop/break", "spirv.mlir.loop/continue",
           "spirv.mlir.loop/nested-in-continue",
           "spirv.mlir.loop/nested-in-header", "spirv.mlir.loop/swap",
           "spirv.mlir.loop/yields-header", "spirv.mlir.selection/results"}));
}

TEST(Cfg, EndsWhenSteeringDeniesEverything) {
  FeatureWeights weights;
  for (uint64_t seed = 0; seed < 500; ++seed) {
    Choices choices(seed, &weights);
    EXPECT_THAT(gen::cfg::generate(choices, {}).program,
                testing::HasSubstr("spirv.Return"));
    for (const std::string &feature : choices.features())
      weights[feature] = 0;
  }
}

} // namespace
} // namespace phifuzz
