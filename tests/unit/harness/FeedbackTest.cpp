#include "harness/search/Feedback.h"

#include "harness/coverage/Blocks.h"

#include <gmock/gmock.h>

using namespace phifuzz;

namespace {

/// Runs feedback against a made-up compiler, which is given a plan and a die.
class FeedbackTest : public testing::Test {
protected:
  using IsNovel = llvm::function_ref<bool(const CaseOrder &, Choices &)>;

  /// The share of the last thousand plans for which `counts` holds.
  double shareOf(llvm::function_ref<bool(const CaseOrder &)> counts,
                 IsNovel isNovel,
                 Feedback::Signal signal = Feedback::FiringsAndBlocks) {
    CaseSource source;
    llvm::cantFail(source.selectGenerators({"async", "mapping"}));
    Explored explored;
    Feedback feedback(source, signal, explored, &blocks);
    llvm::cantFail(feedback.readCorpora("no such folder"));
    Choices die(1);
    int count = 0;
    for (uint64_t index = 0; index < 6000; ++index) {
      CaseOrder plan = feedback.plan(index);
      ExaminedCase examined{.tape = std::to_string(index)};
      examined.seconds = plan.parentName.empty() ? 1 : secondsOfMutant;
      if (isNovel(plan, die))
        examined.reach.newBlocks = {1};
      feedback.observe(plan, examined);
      count += index >= 5000 && counts(plan);
    }
    return count / 1000.0;
  }

  double secondsOfMutant = 1;
  std::vector<std::string> problems;
  Blocks blocks{{}, problems};
};

bool isMutant(const CaseOrder &plan) { return !plan.parentName.empty(); }

bool mutantsPay(const CaseOrder &plan, Choices &die) {
  return die.percent(isMutant(plan) ? 10 : 2);
}

TEST_F(FeedbackTest, MutantsGetTheShareThatTheyEarn) {
  EXPECT_GT(shareOf(isMutant, mutantsPay), 0.5);
  EXPECT_LT(shareOf(isMutant,
                    [](const CaseOrder &plan, Choices &die) {
                      return die.percent(isMutant(plan) ? 0 : 5);
                    }),
            0.15);
}

TEST_F(FeedbackTest, SlowMutantsMustEarnMore) {
  secondsOfMutant = 20;
  EXPECT_LT(shareOf(isMutant, mutantsPay), 0.2);
}

TEST_F(FeedbackTest, CandidatesAreWrittenOnceNoveltyIsRare) {
  auto chooses = [](const CaseOrder &plan) { return plan.candidates > 1; };
  EXPECT_EQ(shareOf(chooses, mutantsPay), 1);
  EXPECT_EQ(shareOf(chooses, [](const CaseOrder &, Choices &) { return true; }),
            0);
}

TEST_F(FeedbackTest, NoMutantsWhileFreshCasesAreNovel) {
  EXPECT_EQ(
      shareOf(isMutant, [](const CaseOrder &, Choices &) { return true; }), 0);
}

TEST_F(FeedbackTest, BlocksDoNotGuideACampaignThatMustRepeat) {
  EXPECT_EQ(shareOf(isMutant, mutantsPay, Feedback::Firings), 0);
}

TEST_F(FeedbackTest, AGeneratorThatHasRunDryKeepsAShare) {
  auto isAsync = [](const CaseOrder &plan) {
    return plan.generator == "async";
  };
  EXPECT_NEAR(shareOf(isAsync,
                      [&](const CaseOrder &plan, Choices &die) {
                        return !isAsync(plan) && die.percent(20);
                      }),
              0.2, 0.06);
}

} // namespace
