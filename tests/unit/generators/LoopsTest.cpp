#include "generators/loops/Loops.h"
#include "core/Pipeline.h"
#include "generators/Writer.h"
#include "generators/loops/Index.h"
#include "oracles/refinement/Baseline.h"
#include "tests/unit/generators/Programs.h"

#include "mlir/IR/Verifier.h"

#include <gtest/gtest.h>

namespace phifuzz::gen::loops {
namespace {

TEST(LoopIndex, IntervalsRoundAsAffineDoes) {
  Index i{"%i", -5, 4};
  auto interval = [](const Index &index) {
    return cat(index.low, "..", index.high);
  };
  EXPECT_EQ(interval(i * -2 + 1), "-7..11");
  EXPECT_EQ(interval(floorDiv(i, Index::constant(3))), "-2..1");
  EXPECT_EQ(interval(ceilDiv(i, Index::constant(3))), "-1..2");
  EXPECT_EQ(interval(mod(i, Index::symbol("%n", 1, 4))), "0..3");
}

TEST(LoopIndex, AMapBindsEachValueOnce) {
  Index i{"%i", 0, 3};
  Index n = Index::symbol("%n", 1, 2);
  EXPECT_EQ(appliedMap({(i + n) * 2, i}),
            "affine_map<(d0)[s0] -> ((d0 + s0) * 2, d0)>(%i)[%n]");
}

TEST(Loops, ProgramsAreValidInBoundsAndFreeOfRaces) {
  auto context = createContext();
  FirstError error(*context);
  // The verifier of MLIR 22 reads wild memory for these.
  const FeatureWeights weights = {{"linalg.transpose/rank-0", 0}};
  for (uint64_t seed = 0; seed < 400; ++seed) {
    Choices choices(seed, &weights);
    Case generated = loopsGenerator().generate(choices, {});
    SCOPED_TRACE(generated.program);
    Ir module = parseUnverified(generated.program, *context);
    ASSERT_TRUE(module && succeeded(mlir::verify(module.get())))
        << error.message;
    // With one input set, a conclusive baseline means that its run was defined.
    auto baseline = llvm::cantFail(
        Baseline::create(generated, module.get(), {.inputSets = 1}));
    EXPECT_EQ(baseline->inconclusive(), "");
  }
}

TEST(Loops, UnrolledNestsAreNeitherTiledNorFused) {
  unsigned unrolled = 0;
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    bool isUnrolled = false;
    for (const PassStep &step : llvm::cantFail(
             parsePipeline(generateCase(loopsGenerator(), seed).pipeline))) {
      EXPECT_FALSE(isUnrolled && (step.name == "affine-loop-tile" ||
                                  step.name == "affine-loop-fusion"))
          << seed;
      isUnrolled |= step.name == "affine-loop-unroll";
    }
    unrolled += isUnrolled;
  }
  EXPECT_GT(unrolled, 30U);
}

TEST(Loops, PipelinesEndAtEveryLevel) {
  unsigned onHost = 0;
  unsigned inSpirv = 0;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    std::string pipeline = generateCase(loopsGenerator(), seed).pipeline;
    onHost += !llvm::StringRef(pipeline).contains("gpu");
    inSpirv += llvm::StringRef(pipeline).contains("convert-gpu-to-spirv");
  }
  EXPECT_GT(onHost, 400U);
  EXPECT_GT(inSpirv, 250U);
  EXPECT_GT(1000 - onHost - inSpirv, 50U);
}

} // namespace
} // namespace phifuzz::gen::loops
