#include "core/Meter.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace std::chrono_literals;

namespace phifuzz {
namespace {

/// Uses the processor until its clock has moved on.
void work() {
  for (clock_t start = clock(); clock() == start;)
    ;
}

TEST(Meter, AnInnerCostTakesOverUntilItEnds) {
  startMeter();
  Metered outer(Cost::Parse);
  std::chrono::nanoseconds verifyBefore = readMeter(Cost::Verify), parse{};
  {
    Metered inner(Cost::Verify);
    parse = readMeter(Cost::Parse);
    work();
  }
  EXPECT_EQ(readMeter(Cost::Parse), parse);
  std::chrono::nanoseconds verify = readMeter(Cost::Verify);
  EXPECT_GT(verify, verifyBefore);

  work();
  Metered next(Cost::Passes);
  EXPECT_GT(readMeter(Cost::Parse), parse);
  EXPECT_EQ(readMeter(Cost::Verify), verify);
}

TEST(Meter, CountsWhatAForkSpends) {
  startMeter();
  std::chrono::nanoseconds before = readMeter(Cost::Tools);
  pid_t child = fork();
  if (child == 0) {
    charge(Cost::Tools, 3s);
    _exit(0);
  }
  ASSERT_EQ(waitpid(child, nullptr, 0), child);
  EXPECT_EQ(readMeter(Cost::Tools) - before, 3s);
}

} // namespace
} // namespace phifuzz
