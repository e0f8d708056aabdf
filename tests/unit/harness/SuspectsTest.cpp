#include "harness/store/Suspects.h"

#include "gtest/gtest.h"

#include <random>

namespace phifuzz {
namespace {

using bundle::Verdict;

/// Cases that each have a tenth of fifty ops, and one op that all have.
std::vector<bundle::Outcome> randomCases(std::mt19937 &random) {
  std::vector<bundle::Outcome> outcomes(2000);
  for (bundle::Outcome &outcome : outcomes) {
    outcome.subject.opNames = {"load"};
    for (int op = 0; op < 50; ++op)
      if (random() % 10 == 0)
        outcome.subject.opNames.push_back("op" + std::to_string(op));
  }
  return outcomes;
}

bool has(const bundle::Outcome &outcome, const std::string &op) {
  return std::ranges::count(outcome.subject.opNames, op) > 0;
}

TEST(Suspects, TellsTwoBugsApartThatShowOnlyNowAndThen) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  std::vector<bundle::Outcome> outcomes = randomCases(random);
  for (bundle::Outcome &outcome : outcomes)
    if ((has(outcome, "op7") || has(outcome, "op30")) && random() % 8 == 0)
      outcome.verdict = Verdict::Differs;
  std::vector<std::string> suspects = findSuspects(outcomes);
  for (size_t i = 0; i < outcomes.size(); ++i)
    if (outcomes[i].verdict == Verdict::Differs)
      EXPECT_TRUE((suspects[i] == "op7" || suspects[i] == "op30") &&
                  has(outcomes[i], suspects[i]))
          << suspects[i];
    else
      EXPECT_EQ(suspects[i], "");
}

TEST(Suspects, AccusesNoOpByChanceButBelievesAReducedCase) {
  std::mt19937 random(2); // NOLINT(bugprone-random-generator-seed)
  std::vector<bundle::Outcome> outcomes = randomCases(random);
  for (size_t i = 0; i < 20; ++i)
    outcomes[i].verdict = Verdict::Differs;
  outcomes[0].subject.soleSuspect = "own";
  std::vector<std::string> expected(outcomes.size());
  expected[0] = "own";
  EXPECT_EQ(findSuspects(outcomes), expected);
}

} // namespace
} // namespace phifuzz
