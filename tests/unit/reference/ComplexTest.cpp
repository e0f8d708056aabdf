#include "tests/unit/reference/Results.h"

namespace phifuzz {
namespace {

using Complex = ResultTest;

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

/// A function of `z`, and of `w` if it is given.
std::string applied(const std::string &op, const std::string &z,
                    const std::string &w = "",
                    const std::string &result = "complex<f32>") {
  return llvm::formatv(R"(// phifuzz: arg0 = {0}
    // phifuzz: arg1 = {1}
    func.func @f(%z: complex<f32>, %w: complex<f32>) -> {2} {{
      %r = complex.{3} %z{4} : complex<f32> {5}
      return %r : {2}
    })",
                       z, w.empty() ? z : w, result, op,
                       w.empty() ? "" : ", %w",
                       op == "bitcast" ? "to " + result : "");
}

TEST_F(Complex, SumsAndSignsAreExact) {
  EXPECT_EQ(resultOf(applied("add", "[-0.0, 1.0]", "[0.0, 2.0]")),
            "[0.0, 3.0]");
  EXPECT_EQ(resultOf(applied("sub", "[-0.0, 1.0]", "[0.0, 2.0]")),
            "[-0.0, -1.0]");
  EXPECT_EQ(resultOf(applied("neg", "[0.0, 1.0]")), "[-0.0, -1.0]");
  EXPECT_EQ(resultOf(applied("conj", "[2.0, 1.0]")), "[2.0, -1.0]");
  EXPECT_EQ(resultOf(applied("eq", "[0.0, 1.0]", "[-0.0, 1.0]", "i1")), "1");
  EXPECT_EQ(resultOf(applied("eq", "[0.0, 1.0]", "[0.0, 2.0]", "i1")), "0");
  EXPECT_EQ(resultOf(applied("neq", "[nan, 1.0]", "[nan, 1.0]", "i1")), "1");
  EXPECT_EQ(resultOf(applied("bitcast", "[0x5, 0x1]", "", "i64")),
            "4294967301");
}

TEST_F(Complex, OtherOpsHaveABound) {
  struct Row {
    std::string program;
    const char *near, *far;
  };
  for (const auto &[program, near, far] :
       {Row{applied("mul", "[1.0, 2.0]", "[3.0, 4.0]"), "[-5.000001, 10.0]",
            "[-5.0, 10.001]"},
        Row{applied("div", "[-5.0, 10.0]", "[3.0, 4.0]"), "[1.000001, 2.0]",
            "[1.0, 2.001]"},
        Row{applied("sign", "[3.0, -4.0]"), "[0.6, -0.8]", "[0.6, -0.801]"},
        Row{applied("exp", "[1.0, 1.0]"), "[1.468694, 2.287355]",
            "[1.469, 2.287355]"},
        Row{applied("log", "[-3.0, 4.0]"), "[1.609438, 2.214297]",
            "[1.609438, 2.215]"},
        Row{applied("abs", "[3.0, -4.0]", "", "f32"), "5.000001", "5.001"},
        Row{applied("angle", "[-3.0, 4.0]", "", "f32"), "2.214297", "2.3"}}) {
    EXPECT_TRUE(allows(program, near)) << program;
    EXPECT_FALSE(allows(program, far)) << program;
  }
}

TEST_F(Complex, AlgorithmsMayDifferWhereASquareOverflows) {
  EXPECT_TRUE(
      allows(applied("div", "[1e30, 0.0]", "[1e30, 0.0]"), "[nan, nan]"));
  EXPECT_TRUE(allows(applied("mul", "[inf, 1.0]", "[1.0, 0.0]"), "[inf, 1.0]"));
}

TEST_F(Complex, AlgorithmsMayDifferNearAPole) {
  EXPECT_TRUE(allows(applied("log1p", "[-1.0, 1e-30]"), "[-inf, 1.5707964]"));
  EXPECT_FALSE(allows(applied("log1p", "[-1.0, 0.1]"), "[-2.4, 1.5707964]"));
}

} // namespace
} // namespace phifuzz
