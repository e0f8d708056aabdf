#pragma once

#include "tests/unit/reference/Programs.h"

namespace phifuzz {

/// For tests of functions with one result.
class ResultTest : public ProgramTest {
protected:
  /// The value of a function's only result, or why there is none.
  std::string resultOf(const std::string &program) {
    std::string listed = run(program);
    llvm::StringRef value = listed;
    value.consume_front("result0 = ");
    return value.str();
  }

  /// Whether the reference allows a function's first result to be `value`.
  bool allows(const std::string &program, const std::string &value) {
    std::string text = "// phifuzz: result0 = " + value + "\n" + program;
    Case testCase = caseOf(text);
    Ir source = parse(text);
    auto baseline = Baseline::create(testCase, source.get(), {});
    if (!baseline) {
      EXPECT_THAT(takeProblem(baseline.takeError()).message,
                  testing::HasSubstr("but the reference gives"));
      return false;
    }
    EXPECT_EQ((*baseline)->inconclusive(), "");
    return true;
  }
};

} // namespace phifuzz
