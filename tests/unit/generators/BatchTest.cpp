#include "harness/sandbox/Sandbox.h"
#include "tests/unit/generators/Programs.h"

#include <gtest/gtest.h>

#include <set>

using namespace phifuzz;

namespace {

auto fateOf(const Case &testCase, Sandbox &sandbox) {
  Outcome outcome =
      llvm::cantFail(sandbox.examine(testCase, {.blames = false}));
  std::vector<std::pair<Kind, std::string>> findings;
  findings.reserve(outcome.findings.size());
  for (const Finding &finding : outcome.findings)
    findings.emplace_back(finding.kind, finding.pass);
  return std::tuple(outcome.verdict, outcome.reason, outcome.executed.spirv,
                    findings);
}

TEST(Batch, ChangesNoVerdict) {
  ToolchainOptions tool{.mlirOpt = "/usr/lib/llvm-22/bin/mlir-opt"};
  auto together = llvm::cantFail(Sandbox::create(tool, {"none"}));
  auto alone = llvm::cantFail(Sandbox::create(tool, {"none"}));
  std::set<Verdict> seen;
  for (const char *name : {"kernel", "cfg"}) {
    std::vector<Case> cases(32);
    for (auto [seed, testCase] : llvm::enumerate(cases))
      testCase = generateCase(*findGenerator(name), seed);
    together->prefetch(cases);
    for (auto [seed, testCase] : llvm::enumerate(cases)) {
      auto fate = fateOf(testCase, *alone);
      EXPECT_EQ(fateOf(testCase, *together), fate) << name << ' ' << seed;
      seen.insert(std::get<Verdict>(fate));
    }
  }
  EXPECT_GT(seen.size(), 1u);
}

} // namespace
