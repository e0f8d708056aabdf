#include "harness/search/Aim.h"

#include <gtest/gtest.h>

using namespace phifuzz;

namespace {

/// The share of the last plans for which `counts` holds, beside a made-up
/// baseline that compiles a case otherwise if `differs` holds.
double shareOf(llvm::function_ref<bool(const CaseOrder &)> counts,
               llvm::function_ref<bool(const ExaminedCase &)> differs) {
  CaseSource source;
  llvm::cantFail(source.selectGenerators({"kernel", "async"}));
  Aim aim = Aim::atDifferences(source);
  Choices die(1);
  int count = 0;
  for (uint64_t index = 0; index < 20'000; ++index) {
    CaseOrder plan = aim.plan(index, {});
    ExaminedCase examined{.generator = plan.generator, .tape = "tape"};
    for (const char *feature : {"harmless", "changed"})
      if (llvm::is_contained(plan.wanted, feature) || die.percent(20))
        examined.features.emplace_back(feature);
    examined.meetsAim = differs(examined);
    aim.observe(plan, examined);
    count += index >= 19'000 && counts(plan);
  }
  return count / 1000.0;
}

bool isOfAsync(const ExaminedCase &examined) {
  return examined.generator == "async";
}

TEST(Aim, FavoursTheGeneratorWhoseCasesDiffer) {
  EXPECT_GT(
      shareOf([](const CaseOrder &plan) { return plan.generator == "async"; },
              isOfAsync),
      0.3);
}

TEST(Aim, WantsTheFeatureThatGoesWithADifference) {
  auto shareWanting = [](const char *feature) {
    return shareOf(
        [&](const CaseOrder &plan) {
          return llvm::is_contained(plan.wanted, feature);
        },
        [](const ExaminedCase &examined) {
          return llvm::is_contained(examined.features, "changed");
        });
  };
  EXPECT_GT(shareWanting("changed"), 0.1);
  EXPECT_EQ(shareWanting("harmless"), 0);
}

TEST(Aim, IsIdleWhereNothingOrEverythingDiffers) {
  for (bool differs : {false, true}) {
    auto always = [&](const ExaminedCase &) { return differs; };
    EXPECT_EQ(shareOf(std::mem_fn(&CaseOrder::isAimed), always), 0);
    EXPECT_LT(shareOf(std::mem_fn(&CaseOrder::isProbe), always), 0.06);
  }
}

TEST(Aim, ANameIsMentionedOnlyAsAWhole) {
  Case testCase{.program = "%0 = arith.addi %a, %b",
                .pipeline =
                    "builtin.module(cse,func.func(affine-loop-unroll-jam))"};
  for (const char *name : {"arith.addi", "cse", "affine-loop-unroll-jam"})
    EXPECT_TRUE(mentions(testCase, name)) << name;
  for (const char *name :
       {"arith.add", "affine-loop-unroll", "loop-unroll-jam"})
    EXPECT_FALSE(mentions(testCase, name)) << name;
}

} // namespace
