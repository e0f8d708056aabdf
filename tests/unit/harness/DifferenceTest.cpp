#include "harness/report/Difference.h"

#include <gtest/gtest.h>

namespace {

TEST(Difference, MarksTheLinesThatChangedAndNotTheRenumbered) {
  auto [before, after] = phifuzz::markDifference(
      "%0 = a\n%1 = b %0\nreturn %1", "%0 = c\n%1 = d\n%2 = b %1\nreturn %2");
  EXPECT_EQ(before, "<del>%0 = a</del>\n%1 = b %0\nreturn %1");
  EXPECT_EQ(after,
            "<ins>%0 = c</ins>\n<ins>%1 = d</ins>\n%2 = b %1\nreturn %2");
}

} // namespace
