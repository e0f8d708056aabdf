#include "harness/triage/known/Trial.h"

#include "llvm/Config/llvm-config.h"

#include <gmock/gmock.h>

using namespace std::chrono_literals;

namespace phifuzz {
namespace {

/// The listed bugs whose antidotes cure a finding.
std::vector<std::string> curesOf(Sandbox &sandbox, Precedents &precedents,
                                 const Case &testCase, Finding finding) {
  Trial trial(sandbox, precedents, testCase, finding, {});
  std::vector<std::string> names;
  for (const KnownBug &bug : precedents.bugs)
    if (llvm::any_of(bug.antidotes, [&](const Antidote &antidote) {
          return trial.isCuredBy(antidote);
        }))
      names.push_back(bug.name);
  return names;
}

/// The others come and go with the driver, the processor or the heap.
bool mustShow(const KnownBug &bug, const Case &testCase) {
  return testCase.history.driver.empty() &&
         !llvm::StringRef(bug.file).contains("/unsteady/") &&
         llvm::is_contained(testCase.history.releases, LLVM_VERSION_MAJOR);
}

TEST(ListedBugs, EachAntidoteCuresItsOwnFileAndNoOther) {
  auto sandbox = llvm::cantFail(Sandbox::create({.timeout = 1s}, {}));
  auto precedents =
      llvm::cantFail(Precedents::create(*sandbox, shippedKnownFolders(), {}));
  llvm::cantFail(precedents->loadBugs());
  ASSERT_GT(precedents->bugs.size(), 200U);
  std::set<std::string> ids;
  for (const KnownBug &bug : precedents->bugs) {
    SCOPED_TRACE(bug.name);
    EXPECT_TRUE(bug.antidotes.empty() || ids.insert(bug.id).second);
    for (const Case &testCase : bug.cases) {
      sandbox->rest();
      Effort effort = Effort::full();
      effort.drivers = !testCase.history.driver.empty();
      Outcome outcome = llvm::cantFail(sandbox->examine(testCase, effort));
      auto own = llvm::find_if(outcome.findings, [&](const Finding &finding) {
        return nameOf(finding.kind) == testCase.history.finds;
      });
      if (own == outcome.findings.end())
        EXPECT_FALSE(mustShow(bug, testCase));
      else
        EXPECT_THAT(curesOf(*sandbox, *precedents, testCase, *own),
                    testing::ElementsAre(bug.name));
    }
  }
}

} // namespace
} // namespace phifuzz
