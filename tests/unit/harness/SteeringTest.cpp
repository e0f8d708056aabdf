#include "harness/search/Steering.h"

#include <gtest/gtest.h>

using namespace phifuzz;

namespace {

/// A made-up compiler with 200 features, of which `fails` picks the bad cases.
struct Simulation {
  /// The share of cases that failed.
  double run(unsigned cases, llvm::function_ref<bool(Choices &)> fails) {
    unsigned failures = 0;
    for (unsigned i = 0; i < cases; ++i) {
      if (i % 16 == 0)
        weights = steering.weights();
      Choices choices(++seed, &weights);
      for (unsigned op = 0; op < 60; ++op)
        choices.take("op" + std::to_string(choices.below(200)) + "/i32");
      std::vector<Setback> setbacks;
      if (fails(choices))
        setbacks.push_back({.cause = "the bug"});
      failures += setbacks.size();
      steering.observe(choices.features(), setbacks);
    }
    return static_cast<double>(failures) / cases;
  }

  Steering steering;
  FeatureWeights weights;
  uint64_t seed = 0;
};

TEST(Steering, FindsTheGuiltyFeatureWithoutBlameAndKeepsItPossible) {
  auto fails = [](Choices &choices) { return choices.take("bad/i32"); };
  Simulation simulation;
  EXPECT_GT(simulation.run(16, fails), 0.2);
  simulation.run(500, fails);
  double later = simulation.run(8000, fails);
  EXPECT_LT(later, 0.01);
  EXPECT_GT(later, 0);
  EXPECT_EQ(simulation.weights.size(), 1U);
}

TEST(Steering, AFeatureRecoversWhenItDoesNoMoreHarm) {
  Simulation simulation;
  simulation.run(64, [](Choices &choices) { return choices.take("op7/i32"); });
  EXPECT_TRUE(simulation.weights.contains("op7/i32"));
  for (unsigned i = 0; i < 100'000; ++i)
    simulation.steering.observe({"op7/i32"}, {});
  EXPECT_FALSE(simulation.steering.weights().contains("op7/i32"));
}

TEST(Steering, ABugOfATypeIsAvoidedInOpsThatHaveNotShownIt) {
  Steering steering;
  steering.observe({"math.exp/f64", "math.exp/f32"}, {});
  for (const char *op : {"math.sin", "math.cos", "math.log", "math.tan"}) {
    for (unsigned i = 0; i < 50; ++i)
      steering.observe({op + std::string("/f32")}, {});
    steering.observe({op + std::string("/f64")},
                     Setback{.cause = "bug", .op = op});
  }
  EXPECT_TRUE(steering.weights().contains("math.exp/f64"));
  EXPECT_FALSE(steering.weights().contains("math.exp/f32"));
}

TEST(Steering, ForgivesOneSetback) {
  Steering steering;
  steering.observe({"rare"}, Setback{.cause = "bug"});
  EXPECT_FALSE(steering.weights().contains("rare"));
  steering.observe({"rare"}, Setback{.cause = "bug"});
  EXPECT_TRUE(steering.weights().contains("rare"));
}

TEST(Steering, AvoidsTheTriggerOfABugAndNotItsPass) {
  Steering steering;
  for (unsigned i = 0; i < 100; ++i) {
    steering.observe({"other-pass", "harmless"}, {});
    steering.observe(
        {"pass", "trigger"},
        Setback{.cause = "bug", .pass = "pass", .spared = {"pass"}});
  }
  EXPECT_TRUE(steering.weights().contains("trigger"));
  EXPECT_FALSE(steering.weights().contains("pass"));
}

} // namespace
