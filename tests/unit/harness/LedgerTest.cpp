#include "harness/campaign/Ledger.h"

#include "core/Files.h"

#include "llvm/Support/FileSystem.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

/// Its case can be told from others by `name`.
Report reportOf(Finding finding, const std::string &name, unsigned ops = 50) {
  return {.finding = std::move(finding),
          .testCase = {.program = "module @" + name + " {}\n",
                       .pipeline = "builtin.module(cse)"},
          .ops = ops};
}

class LedgerTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("ledger", folder));
    store = llvm::cantFail(Store::openToWrite(folder));
    ledger.emplace(*store, state, state.runs["run"]);
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(folder));
  }

  /// Whether it is to be reduced.
  bool book(const Report &seen, const std::string &generator = "kernel") {
    ExaminedCase examined{.generator = generator, .sightings = {seen}};
    return !llvm::cantFail(ledger->book(examined, 0)).empty();
  }
  void settle(const Report &original, const Report &reduced) {
    llvm::cantFail(ledger->settle(original, reduced));
  }
  Entry entry(const std::string &id) {
    return state.summarize().findings.at(id);
  }
  std::string caseOf(const std::string &id) {
    return llvm::cantFail(readFile(store->caseFileOf(id)));
  }
  std::vector<std::string> otherCasesOf(const std::string &id) {
    std::vector<std::string> texts = otherCasesBeside(store->caseFileOf(id));
    for (std::string &text : texts)
      text = llvm::cantFail(readFile(text));
    return texts;
  }

  llvm::SmallString<128> folder;
  std::unique_ptr<Store> store;
  CampaignState state;
  std::optional<Ledger> ledger;
  Finding crash{.kind = Kind::Crash, .pass = "cse", .id = "0000000a"};
};

TEST_F(LedgerTest, HitsThatComeDuringAReductionCount) {
  EXPECT_TRUE(book(reportOf(crash, "first")));
  EXPECT_FALSE(book(reportOf(crash, "second")));
  EXPECT_THAT(ledger->takeNews(), IsEmpty());
  settle(reportOf(crash, "first"), reportOf(crash, "small", 3));
  EXPECT_THAT(ledger->takeNews(), ElementsAre(crash.id));
  EXPECT_EQ(entry(crash.id).count, 2U);
  EXPECT_THAT(caseOf(crash.id), HasSubstr("@small"));
}

TEST_F(LedgerTest, AFindingThatReductionRenamesIsStoredOnce) {
  Finding corrected = crash;
  corrected.id = "0000000b";
  book(reportOf(crash, "first"));
  settle(reportOf(crash, "first"), reportOf(corrected, "small", 3));
  EXPECT_FALSE(book(reportOf(crash, "second")));
  EXPECT_EQ(state.findings.size(), 1U);
  EXPECT_EQ(entry(corrected.id).count, 2U);
}

TEST_F(LedgerTest, KeepsTheUnreducedCaseAndAFewOfOtherShapes) {
  book(reportOf(crash, "first"));
  settle(reportOf(crash, "first"), reportOf(crash, "small", 3));
  book(reportOf(crash, "alike"));
  for (const char *op : {"b", "c", "d", "e"}) {
    crash.op = op;
    book(reportOf(crash, crash.op + "1"));
    book(reportOf(crash, crash.op + "2"));
  }
  EXPECT_THAT(otherCasesOf(crash.id),
              ElementsAre(HasSubstr("@first"), HasSubstr("@b1"),
                          HasSubstr("@c1"), HasSubstr("@d1")));
}

TEST_F(LedgerTest, AKnownBugIsStoredAtOnceWithTheCampaignsOwnCase) {
  crash.known = true;
  book(reportOf(crash, "own"));
  EXPECT_THAT(caseOf(crash.id), HasSubstr("@own"));
  EXPECT_EQ(entry(crash.id).count, 1U);
  EXPECT_FALSE(entry(crash.id).failsGate(/*onlyNew=*/true));
  EXPECT_TRUE(entry(crash.id).failsGate(/*onlyNew=*/false));
}

TEST_F(LedgerTest, AFlakyFindingFailsNoGateUntilItRepeats) {
  Report seen = reportOf(crash, "first"), lost = seen;
  lost.finding.flaky = true;
  book(seen);
  settle(seen, lost);
  EXPECT_FALSE(entry(crash.id).failsGate(/*onlyNew=*/false));
  EXPECT_TRUE(book(seen));
  settle(seen, seen);
  EXPECT_TRUE(entry(crash.id).failsGate(/*onlyNew=*/true));
}

TEST_F(LedgerTest, AHangThatEndsIsCountedAsSlowAndIsNoFinding) {
  crash.kind = Kind::Hang;
  Report seen = reportOf(crash, "first"), ended = seen;
  ended.isOnlySlow = true;
  llvm::cantFail(ledger->book({.generator = "cfg"}, 0));
  book(seen, "loops");
  settle(seen, ended);
  EXPECT_THAT(state.findings, IsEmpty());
  EXPECT_EQ(state.summarize().tallies["loops"]["slow/cse"], 1U);
  EXPECT_TRUE(llvm::sys::fs::exists(store->pathOf("slow/0000000a.mlir")));
}

/// A case that a killed run left waiting is settled before any is booked.
TEST_F(LedgerTest, ASlowCaseMayComeBeforeAnyOther) {
  Report ended = reportOf(crash, "first");
  ended.isOnlySlow = true;
  settle(ended, ended);
  EXPECT_THAT(state.runs["run"].tallies, IsEmpty());
}

TEST_F(LedgerTest, HoldsNoFindingAgainstATransformAsAWhole) {
  ExaminedCase examined{.generator = "vectors",
                        .features = {"transform.loop.peel", "vector.step"},
                        .sightings = {reportOf(crash, "first")}};
  for (int sightings = 0; sightings < 3; ++sightings)
    llvm::cantFail(ledger->book(examined, 0));
  FeatureWeights weights = state.steering["vectors"].weights();
  EXPECT_TRUE(weights.contains("vector.step"));
  EXPECT_FALSE(weights.contains("transform.loop.peel"));
}

} // namespace
