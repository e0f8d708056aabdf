#include "tests/unit/reference/Programs.h"

namespace phifuzz {
namespace {

using Complex = ProgramTest;

TEST_F(Complex, HasItsRealPartFirst) {
  auto part = [&](const std::string &op, const std::string &condition) {
    return valueOf("f32", R"(
      %re = arith.constant 1.5 : f32
      %im = arith.constant -2.0 : f32
      %made = complex.create %re, %im : complex<f32>
      %given = complex.constant [3.0 : f32, 4.5 : f32] : complex<f32>
      %which = arith.constant )" +
                              condition + R"(
      %z = arith.select %which, %made, %given : complex<f32>
      %r = )" + op + " %z : complex<f32>");
  };
  EXPECT_EQ(part("complex.re", "true"), "1.5");
  EXPECT_EQ(part("complex.im", "true"), "-2.0");
  EXPECT_EQ(part("complex.re", "false"), "3.0");
  EXPECT_EQ(part("complex.im", "false"), "4.5");
}

} // namespace
} // namespace phifuzz
