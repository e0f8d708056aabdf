#include "core/Release.h"

#include <gtest/gtest.h>

namespace phifuzz {
namespace {

TEST(Release, IsPrintedAsItWasWritten) {
  for (const char *text : {"22", "3.14", "3.9", "4.0"})
    EXPECT_EQ(formatRelease(parseRelease(text).value_or(0)), text);
  for (const char *text : {"", "trunk", "3.", "3.14.0", "-1"})
    EXPECT_EQ(parseRelease(text), std::nullopt) << text;
}

TEST(Release, GrowsWithTime) {
  EXPECT_LT(parseRelease("3.9"), parseRelease("3.14"));
  EXPECT_LT(parseRelease("3.14"), parseRelease("4.0"));
}

} // namespace
} // namespace phifuzz
