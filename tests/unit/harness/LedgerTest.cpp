#include "harness/campaign/Ledger.h"

#include "llvm/Support/FileSystem.h"

#include <gtest/gtest.h>

using namespace phifuzz;

namespace {

class LedgerTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("ledger", folder));
    store = llvm::cantFail(Store::openToWrite(folder));
    ledger.emplace(*store, state, state.runs["run"], known);
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(folder));
  }

  /// Whether a death in `function` is new to the campaign.
  bool isNew(Kind kind, const std::string &function) {
    ExaminedCase examined;
    examined.testCase = Case{.program = "module {}\n"};
    examined.outcome.findings = {{.kind = kind,
                                  .pass = "some-pass",
                                  .cause = kind == Kind::Crash ? function : "",
                                  .evidence = {{"frame 0", function}}}};
    Report report = llvm::cantFail(ledger->book(examined, 0)).at(0);
    return llvm::cantFail(ledger->settle(report, report)).has_value();
  }

  llvm::SmallString<128> folder;
  std::unique_ptr<Store> store;
  CampaignState state;
  KnownBugs known;
  std::optional<Ledger> ledger;
};

TEST_F(LedgerTest, AHangCountsTowardsACrashInTheSameFunction) {
  EXPECT_TRUE(isNew(Kind::Crash, "a::f"));
  EXPECT_FALSE(isNew(Kind::Hang, "a::f"));
  ASSERT_EQ(state.findings.size(), 1U);
  EXPECT_EQ(state.findings.begin()->second.finding.kind, Kind::Crash);
}

TEST_F(LedgerTest, AHangElsewhereIsNew) {
  EXPECT_TRUE(isNew(Kind::Crash, "a::f"));
  EXPECT_TRUE(isNew(Kind::Hang, "a::g"));
}

} // namespace
