// Each answer here is worked out from the TOSA specification.

#include "oracles/reference/Reference.h"
#include "tests/unit/reference/Results.h"

namespace phifuzz {
namespace {

using testing::HasSubstr;

class Tosa : public ResultTest {
protected:
  using Texts = std::vector<std::string>;

  /// A function of one op in generic form. An operand is `[1, 2] : 2xi32` for
  /// a tensor, or `[1, 2] : shape`; the result's type is written alike.
  static std::string program(const std::string &name, const Texts &operands,
                             const std::string &attributes,
                             const std::string &result) {
    std::string header, body;
    Texts parameters, names, types;
    for (llvm::StringRef operand : operands) {
      auto [values, type] = operand.split(" : ");
      names.push_back("%x" + std::to_string(names.size()));
      if (type == "shape") {
        size_t rank = values.count(',') + 1;
        types.push_back(llvm::formatv("!tosa.shape<{0}>", rank));
        body += llvm::formatv("{0} = tosa.const_shape {{values = dense<{1}> : "
                              "tensor<{2}xindex>} : () -> {3}\n",
                              names.back(), values, rank, types.back());
        continue;
      }
      types.push_back(("tensor<" + type + ">").str());
      header += llvm::formatv("// phifuzz: arg{0} = {1}\n", parameters.size(),
                              values);
      parameters.push_back(names.back() + ": " + types.back());
    }
    return llvm::formatv(
        "{0}func.func @f({1}) -> tensor<{2}> {{\n{3}"
        "%r = \"tosa.{4}\"({5}) {{{6}} : ({7}) -> tensor<{2}>\n"
        "return %r : tensor<{2}>\n}",
        header, llvm::join(parameters, ", "), result, body, name,
        llvm::join(names, ", "), attributes, llvm::join(types, ", "));
  }

  std::string op(const std::string &name, const Texts &operands,
                 const std::string &result,
                 const std::string &attributes = "") {
    return resultOf(program(name, operands, attributes, result));
  }

  /// Whether no run of the op counts.
  bool isOpen(const std::string &name, const Texts &operands,
              const std::string &result, const std::string &attributes = "") {
    std::string text = program(name, operands, attributes, result);
    Case testCase = caseOf(text);
    Ir source = parse(text);
    return llvm::cantFail(Baseline::create(testCase, source.get(), {}))
        ->inconclusive()
        .starts_with("the source");
  }
};

constexpr const char *ignoring = "nan_mode = #tosa.nan_mode<IGNORE>";
constexpr const char *noShift = "[0] : 1xi8";
constexpr const char *floatZero = "[0.0] : 1xf32";

std::string axis(int number, bool ignoresNaN = false) {
  return llvm::formatv("axis = {0} : i32{1}{2}", number, ignoresNaN ? ", " : "",
                       ignoresNaN ? ignoring : "");
}

TEST_F(Tosa, EveryOpIsRunOrHasAReason) {
  context->getOrLoadDialect("tosa");
  std::vector<llvm::StringRef> missing, known = reference::interpretedOps();
  for (mlir::RegisteredOperationName name : context->getRegisteredOperations())
    if (name.getDialectNamespace() == "tosa" &&
        !llvm::is_contained(known, name.getStringRef()))
      missing.push_back(name.stripDialect());
  EXPECT_THAT(missing, testing::UnorderedElementsAre(
                           // It has no definition.
                           "custom",
                           // They need floats of fewer than 16 bits.
                           "cast_from_block_scaled", "cast_to_block_scaled",
                           "matmul_t_block_scaled",
                           // Their state outlives a run.
                           "variable", "variable_read", "variable_write"));
}

TEST_F(Tosa, BroadcastsBothOperands) {
  EXPECT_EQ(op("sub", {"[10, 20] : 2x1xi32", "[1, 2, 3] : 1x3xi32"}, "2x3xi32"),
            "[9, 8, 7, 19, 18, 17]");
  EXPECT_EQ(
      op("select", {"[1, 0] : 2xi1", "[7] : 1xi8", "[1, 2] : 2xi8"}, "2xi8"),
      "[7, 2]");
  auto withShapes = [&](const std::string &first, const std::string &second) {
    return resultOf(
        "// phifuzz: shape0 = " + first + "\n// phifuzz: shape1 = " + second +
        "\n" + program("add", {"[5] : ?xi32", "[1, 2] : ?xi32"}, "", "?xi32"));
  };
  EXPECT_EQ(withShapes("[1]", "[2]"), "[6, 7]");
  EXPECT_THAT(withShapes("[3]", "[2]"), HasSubstr("shapes that do not match"));
}

TEST_F(Tosa, IntegerOps) {
  EXPECT_EQ(op("intdiv", {"[-7, 7] : 2xi32", "[2] : 1xi32"}, "2xi32"),
            "[-3, 3]");
  Texts shifted = {"[-5, 5, 127, -128] : 4xi8", "[1, 1, 0, 7] : 4xi8"};
  EXPECT_EQ(op("arithmetic_right_shift", shifted, "4xi8", "round = false"),
            "[-3, 2, 127, -1]");
  EXPECT_EQ(op("arithmetic_right_shift", shifted, "4xi8", "round = true"),
            "[-2, 3, 127, -1]");
  EXPECT_EQ(op("logical_right_shift", shifted, "4xi8"), "[125, 2, 127, 1]");
  EXPECT_EQ(op("logical_left_shift", shifted, "4xi8"), "[-10, 10, 127, 0]");
  EXPECT_EQ(op("clz", {"[0, 1, -1] : 3xi32"}, "3xi32"), "[32, 31, 0]");
  EXPECT_EQ(
      op("negate", {"[-128, 5] : 2xi8", "[1] : 1xi8", "[3] : 1xi8"}, "2xi8"),
      "[127, -1]");
}

TEST_F(Tosa, ProductsWidenWrapAndRound) {
  EXPECT_EQ(op("mul", {"[-128] : 1xi8", "[127] : 1xi8", noShift}, "1xi32"),
            "[-16256]");
  EXPECT_EQ(op("mul", {"[65537] : 1xi32", "[65536] : 1xi32", noShift}, "1xi32"),
            "[65536]");
  EXPECT_EQ(
      op("mul", {"[3, -3] : 2xi32", "[2] : 1xi32", "[2] : 1xi8"}, "2xi32"),
      "[2, -1]");
}

TEST_F(Tosa, WhatIsUnpredictableOrAnErrorDoesNotCount) {
  const char *top = "[2147483647] : 1xi32", *one = "[1] : 1xi32";
  EXPECT_FALSE(isOpen("sub", {top, one}, "1xi32"));
  EXPECT_TRUE(isOpen("add", {top, one}, "1xi32"));
  EXPECT_TRUE(isOpen("abs", {"[-2147483648] : 1xi32"}, "1xi32"));
  EXPECT_TRUE(isOpen("intdiv", {one, "[0] : 1xi32"}, "1xi32"));
  EXPECT_TRUE(isOpen("logical_left_shift", {one, "[32] : 1xi32"}, "1xi32"));
  EXPECT_TRUE(isOpen("mul", {top, top, "[1] : 1xi8"}, "1xi32"));
  EXPECT_TRUE(isOpen("negate", {one, one, "[0] : 1xi32"}, "1xi32"));
  EXPECT_TRUE(isOpen("cast", {"[nan] : 1xf32"}, "1xi32"));
  EXPECT_TRUE(isOpen("pow", {"[-2.0] : 1xf32", "[2.0] : 1xf32"}, "1xf32"));
  EXPECT_TRUE(isOpen("pow", {floatZero, floatZero}, "1xf32"));
  EXPECT_TRUE(
      isOpen("reduce_sum", {"[2147483647, 1, -1] : 3xi32"}, "1xi32", axis(0)));
  EXPECT_TRUE(
      isOpen("gather", {"[1, 2] : 1x2x1xi8", "[2] : 1x1xi32"}, "1x1x1xi8"));
  EXPECT_TRUE(isOpen(
      "scatter", {"[1, 2] : 1x2x1xi8", "[1, 1] : 1x2xi32", "[3, 4] : 1x2x1xi8"},
      "1x2x1xi8"));
}

TEST_F(Tosa, NaNModes) {
  Texts pair = {"[nan, 1.0, nan] : 3xf32", "[2.0, 3.0, nan] : 3xf32"};
  EXPECT_EQ(op("maximum", pair, "3xf32"), "[nan, 3.0, nan]");
  EXPECT_EQ(op("minimum", pair, "3xf32", ignoring), "[2.0, 1.0, nan]");
  std::string limits = "min_val = 2.0 : f32, max_val = 6.0 : f32";
  const char *clamped = "[nan, 1.0, inf] : 3xf32";
  EXPECT_EQ(op("clamp", {clamped}, "3xf32", limits), "[nan, 2.0, 6.0]");
  EXPECT_EQ(op("clamp", {clamped}, "3xf32", limits + ", " + ignoring),
            "[2.0, 2.0, 6.0]");
  const char *rows =
      "[nan, -inf, -inf, 1.0, nan, 5.0, nan, nan, nan] : 3x3xf32";
  EXPECT_EQ(op("reduce_max", {rows}, "3x1xf32", axis(1)), "[nan, nan, nan]");
  EXPECT_EQ(op("reduce_max", {rows}, "3x1xf32", axis(1, true)),
            "[-inf, 5.0, nan]");
  EXPECT_EQ(op("argmax", {rows}, "3xi32", axis(1)), "[0, 1, 0]");
  EXPECT_EQ(op("argmax", {rows}, "3xi32", axis(1, true)), "[1, 2, 0]");
}

TEST_F(Tosa, Casts) {
  EXPECT_EQ(op("cast", {"[0.5, 1.5, -2.5, 127.5, -inf] : 5xf32"}, "5xi8"),
            "[0, 2, -2, 127, -128]");
  EXPECT_EQ(op("cast", {"[3e9, -3e9] : 2xf32"}, "2xi32"),
            "[2147483647, -2147483648]");
  EXPECT_EQ(op("cast", {"[384, 2] : 2xi32"}, "2xi8"), "[-128, 2]");
  EXPECT_EQ(op("cast", {"[256, 0] : 2xi32"}, "2xi1"), "[1, 0]");
  EXPECT_EQ(op("cast", {"[1, 0] : 2xi1"}, "2xi8"), "[1, 0]");
  std::string narrowed = program("cast", {"[2051.5] : 1xf32"}, "", "1xf16");
  EXPECT_TRUE(allows(narrowed, "[2052.0]"));
  EXPECT_TRUE(allows(narrowed, "[2050.0]"));
  EXPECT_FALSE(allows(narrowed, "[2048.0]"));
}

std::string rescaling(const char *rounding, bool perChannel = false,
                      bool isUnsigned = false) {
  return llvm::formatv(
      "scale32 = true, rounding_mode = #tosa.rounding_mode<{0}_ROUND>, "
      "per_channel = {1}, input_unsigned = {2}, output_unsigned = false",
      rounding, perChannel, isUnsigned);
}

TEST_F(Tosa, Rescale) {
  // A quarter. Two roundings take 5 by way of 3 to 2.
  Texts quarter = {"[5, -6, 6, 4000] : 4xi32", "[1073741824] : 1xi32",
                   "[32] : 1xi8", "[0] : 1xi32", "[10] : 1xi8"};
  EXPECT_EQ(op("rescale", quarter, "4xi8", rescaling("SINGLE")),
            "[11, 9, 12, 127]");
  EXPECT_EQ(op("rescale", quarter, "4xi8", rescaling("DOUBLE")),
            "[12, 8, 12, 127]");
  std::string inexact =
      program("rescale", quarter, rescaling("INEXACT"), "4xi8");
  EXPECT_TRUE(allows(inexact, "[11, 8, 11, 127]"));
  EXPECT_FALSE(allows(inexact, "[12, 9, 12, 127]"));
  EXPECT_EQ(op("rescale",
               {"[-1, -1] : 2xi8", "[1073741824, 1073741824] : 2xi32",
                "[30, 31] : 2xi8", "[-128] : 1xi8", "[0] : 1xi16"},
               "2xi16", rescaling("SINGLE", true, true)),
            "[127, 64]");
  quarter[2] = "[12] : 1xi8";
  EXPECT_TRUE(isOpen("rescale", quarter, "4xi8", rescaling("SINGLE")));
}

TEST_F(Tosa, Tables) {
  auto squares = [](int count, int divisor) {
    Texts entries;
    for (int i = 0; i < count; ++i)
      entries.push_back(std::to_string(i * i / divisor));
    return "[" + llvm::join(entries, ", ") + "] : " + std::to_string(count);
  };
  EXPECT_EQ(
      op("table", {"[-128, 0, 127] : 3xi8", squares(256, 512) + "xi8"}, "3xi8"),
      "[0, 32, 127]");
  // Entry 256 is 4096, and entry 257 is 4128.
  EXPECT_EQ(
      op("table", {"[0, 64] : 2xi16", squares(513, 16) + "xi16"}, "2xi32"),
      "[524288, 526336]");
}

TEST_F(Tosa, FunctionsHaveTheirBounds) {
  struct Row {
    const char *name, *x, *near, *far;
  };
  for (auto [name, x, near, far] :
       {Row{"exp", "1.0", "2.718283", "2.71829"},
        Row{"log", "2.0", "0.6931475", "0.693149"},
        Row{"sigmoid", "1.0", "0.7310588", "0.73106"},
        Row{"tanh", "1.0", "0.761595", "0.7616"},
        Row{"erf", "1.0", "0.842701", "0.842703"},
        Row{"sin", "1.0", "0.842", "0.844"},
        Row{"cos", "1.0", "0.541", "0.542"},
        Row{"rsqrt", "4.0", "0.5000001", "0.500001"},
        Row{"reciprocal", "-0.0", "-inf", "inf"}}) {
    std::string text =
        program(name, {std::string("[") + x + "] : 1xf32"}, "", "1xf32");
    EXPECT_TRUE(allows(text, std::string("[") + near + "]")) << name;
    EXPECT_FALSE(allows(text, std::string("[") + far + "]")) << name;
  }
  std::string cube =
      program("pow", {"[2.0] : 1xf32", "[3.0] : 1xf32"}, "", "1xf32");
  EXPECT_TRUE(allows(cube, "[8.00001]"));
  EXPECT_FALSE(allows(cube, "[8.0001]"));
}

TEST_F(Tosa, ASumMayTakeAnyOrder) {
  auto sum = [](const std::string &terms) {
    return program("reduce_sum", {terms + " : 3xf32"}, axis(0), "1xf32");
  };
  EXPECT_TRUE(allows(sum("[1e8, 1.0, -1e8]"), "[0.0]"));
  EXPECT_TRUE(allows(sum("[1e8, 1.0, -1e8]"), "[1.0]"));
  EXPECT_FALSE(allows(sum("[1e8, 1.0, -1e8]"), "[1000.0]"));
  EXPECT_FALSE(allows(sum("[1.0, 2.0, 3.0]"), "[6.0001]"));
  EXPECT_TRUE(allows(sum("[3e38, 3e38, -3e38]"), "[inf]"));
  EXPECT_FALSE(allows(sum("[1.0, nan, 3.0]"), "[4.0]"));
}

TEST_F(Tosa, ReductionsAndMatmul) {
  const char *square = "[1, 2, 3, 4] : 2x2xi32";
  EXPECT_EQ(op("reduce_sum", {square}, "1x2xi32", axis(0)), "[4, 6]");
  EXPECT_EQ(op("reduce_product", {square}, "2x1xi32", axis(1)), "[2, 12]");
  EXPECT_EQ(op("reduce_min", {square}, "2x1xi32", axis(1)), "[1, 3]");
  EXPECT_EQ(op("reduce_all", {"[1, 1, 0, 1] : 2x2xi1"}, "2x1xi1", axis(1)),
            "[1, 0]");
  EXPECT_EQ(op("reduce_any", {"[0, 0, 0, 1] : 2x2xi1"}, "2x1xi1", axis(1)),
            "[0, 1]");
  EXPECT_EQ(op("matmul",
               {"[2, 3] : 1x1x2xi8", "[1, 2, 3, 4] : 1x2x2xi8", "[1] : 1xi8",
                "[-1] : 1xi8"},
               "1x1x2xi32"),
            "[10, 13]");
}

TEST_F(Tosa, Convolutions) {
  // Less their zero point, the inputs are 1, 2 and 3.
  auto convolve = [&](const char *name, const char *weights, const char *result,
                      const std::string &window) {
    return op(name,
              {"[2, 3, 4] : 1x1x3x1xi8", weights, "[100] : 1xi32", "[1] : 1xi8",
               "[0] : 1xi8"},
              result, window + ", acc_type = i32");
  };
  EXPECT_EQ(convolve("conv2d", "[1, 10] : 1x1x2x1xi8", "1x1x2x1xi32",
                     "pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, "
                     "dilation = array<i64: 1, 2>"),
            "[120, 131]");
  EXPECT_EQ(convolve("depthwise_conv2d", "[1, 10] : 1x1x1x2xi8", "1x1x2x2xi32",
                     "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>, "
                     "dilation = array<i64: 1, 1>"),
            "[101, 110, 103, 130]");
  EXPECT_EQ(
      convolve("transpose_conv2d", "[1, 10] : 1x1x2x1xi8", "1x1x6x1xi32",
               "out_pad = array<i64: 0, 0, -1, 1>, stride = array<i64: 1, 2>"),
      "[110, 102, 120, 103, 130, 100]");
}

TEST_F(Tosa, OnlyALocalBoundKeepsLargeNeighboursOut) {
  auto scaled = [](const std::string &local) {
    return program(
        "conv2d",
        {"[1.0, 1e6] : 1x1x2x1xf32", "[1.0] : 1x1x1x1xf32", floatZero,
         floatZero, floatZero},
        "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = "
        "array<i64: 1, 1>, acc_type = f32, local_bound = " +
            local,
        "1x1x2x1xf32");
  };
  EXPECT_TRUE(allows(scaled("false"), "[1.1, 1e6]"));
  EXPECT_FALSE(allows(scaled("true"), "[1.1, 1e6]"));
}

TEST_F(Tosa, PoolingsLeavePaddingOut) {
  std::string window = "kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, "
                       "pad = array<i64: 0, 0, 1, 0>";
  const char *row = "[-4, -7, 2] : 1x1x3x1xi8";
  EXPECT_EQ(op("max_pool2d", {row}, "1x1x3x1xi8", window), "[-4, -4, 2]");
  EXPECT_EQ(op("avg_pool2d", {row, "[0] : 1xi8", "[1] : 1xi8"}, "1x1x3x1xi8",
               window + ", acc_type = i32"),
            "[-3, -5, -2]");
  EXPECT_EQ(op("avg_pool2d",
               {"[-4.0, -7.0, 2.0] : 1x1x3x1xf32", floatZero, floatZero},
               "1x1x3x1xf32", window + ", acc_type = f32"),
            "[-4.0, -5.5, -2.5]");
}

TEST_F(Tosa, Resize) {
  Texts doubled = {"[10, 20] : 1x1x2x1xi8", "[1, 1, 4, 2] : shape",
                   "[0, -1] : shape", "[0, 1] : shape"};
  EXPECT_EQ(op("resize", doubled, "1x1x4x1xi32",
               "mode = #tosa.resize_mode<BILINEAR>"),
            "[40, 50, 70, 80]");
  EXPECT_EQ(op("resize", doubled, "1x1x4x1xi8",
               "mode = #tosa.resize_mode<NEAREST_NEIGHBOR>"),
            "[10, 10, 20, 20]");
}

TEST_F(Tosa, FourierTransform) {
  std::string text = R"(// phifuzz: arg0 = [0.0, 1.0, 0.0, 0.0]
    func.func @f(%x: tensor<1x1x4xf32>) -> tensor<1x1x3xf32> {
      %re, %im = tosa.rfft2d %x : (tensor<1x1x4xf32>) -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>)
      return %im : tensor<1x1x3xf32>
    })";
  EXPECT_TRUE(allows(text, "[0.0, -1.0, 0.0]"));
  EXPECT_FALSE(allows(text, "[0.0, 1.0, 0.0]"));
}

TEST_F(Tosa, Layout) {
  const char *rows = "[1, 2, 3, 4, 5, 6] : 2x3xi8";
  EXPECT_EQ(op("reverse", {rows}, "2x3xi8", axis(1)), "[3, 2, 1, 6, 5, 4]");
  EXPECT_EQ(op("transpose", {"[1, 2, 3, 4, 5, 6] : 1x2x3xi8"}, "3x1x2xi8",
               "perms = array<i32: 2, 0, 1>"),
            "[1, 4, 2, 5, 3, 6]");
  EXPECT_EQ(op("slice", {rows, "[1, 1] : shape", "[1, -1] : shape"}, "1x?xi8"),
            "[5, 6]");
  EXPECT_EQ(op("reshape", {rows, "[-1, 2] : shape"}, "3x2xi8"),
            "[1, 2, 3, 4, 5, 6]");
  EXPECT_EQ(op("tile", {"[1, 2] : 2x1xi8", "[2, 2] : shape"}, "4x2xi8"),
            "[1, 1, 2, 2, 1, 1, 2, 2]");
  EXPECT_EQ(op("pad", {"[1, 2] : 1x2xi8", "[1, 0, 0, 1] : shape", "[9] : 1xi8"},
               "2x3xi8"),
            "[9, 9, 9, 1, 2, 9]");
  EXPECT_EQ(op("concat", {"[8, 9] : 2x1xi8", rows}, "2x4xi8", axis(1)),
            "[8, 1, 2, 3, 9, 4, 5, 6]");
  const char *values = "[1, 2, 3, 4, 5, 6] : 1x3x2xi8";
  EXPECT_EQ(op("gather", {values, "[2, 0] : 1x2xi32"}, "1x2x2xi8"),
            "[5, 6, 1, 2]");
  EXPECT_EQ(
      op("scatter", {values, "[1] : 1x1xi32", "[8, 9] : 1x1x2xi8"}, "1x3x2xi8"),
      "[1, 2, 8, 9, 5, 6]");
}

TEST_F(Tosa, ShapesAreComputed) {
  auto extent = [&](const std::string &computation) {
    return valueOf("index", R"(
      %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
      %five = tensor.empty() : tensor<5xi8>
      %a = tosa.dim %five {axis = 0 : i32} : (tensor<5xi8>) -> !tosa.shape<1>
      %b = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
      %ab = tosa.concat_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
      %s = tosa.)" + computation +
                                R"( -> !tosa.shape<1>
      %t = tosa.tile %one, %s : (tensor<1xi32>, !tosa.shape<1>) -> tensor<?xi32>
      %r = tensor.dim %t, %0 : tensor<?xi32>)");
  };
  for (auto [name, result] : {std::pair("add", "7"),
                              {"sub", "3"},
                              {"mul", "10"},
                              {"max", "5"},
                              {"min", "2"},
                              {"div_ceil", "3"},
                              {"div_floor", "2"},
                              {"mod", "1"}})
    EXPECT_EQ(extent(std::string(name) +
                     "_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>)"),
              result)
        << name;
  for (auto [name, result] :
       {std::pair("exp2", "32"), {"log2_ceil", "3"}, {"log2_floor", "2"}})
    EXPECT_EQ(extent(std::string(name) + "_shape %a : (!tosa.shape<1>)"),
              result)
        << name;
  EXPECT_EQ(extent("slice_shape %ab, %one, %one : (!tosa.shape<2>, "
                   "tensor<1xi32>, tensor<1xi32>)"),
            "2");
}

TEST_F(Tosa, ControlFlow) {
  auto doubledUpTo = [&](const std::string &limit) {
    return resultOf("// phifuzz: arg0 = " + limit + R"(
      !t = tensor<i32>
      func.func @f(%limit: !t) -> !t {
        %three = "tosa.const"() <{values = dense<3> : !t}> : () -> !t
        %last = tosa.while_loop (%x = %three) : (!t) -> !t {
          %more = tosa.greater %limit, %x : (!t, !t) -> tensor<i1>
          tosa.yield %more : tensor<i1>
        } do {
        ^bb0(%x: !t):
          %twice = tosa.add %x, %x : (!t, !t) -> !t
          tosa.yield %twice : !t
        }
        %hits = tosa.equal %last, %limit : (!t, !t) -> tensor<i1>
        %r = tosa.cond_if %hits (%x = %last) : tensor<i1> (!t) -> !t {
        ^bb0(%x: !t):
          %inverse = tosa.bitwise_not %x : (!t) -> !t
          tosa.yield %inverse : !t
        } else {
        ^bb0(%x: !t):
          tosa.yield %x : !t
        }
        return %r : !t
      })");
  };
  EXPECT_EQ(doubledUpTo("0"), "[3]");
  EXPECT_EQ(doubledUpTo("20"), "[24]");
  EXPECT_EQ(doubledUpTo("24"), "[-25]");
}

TEST_F(Tosa, TypesWithoutADefinitionAreNotGuessed) {
  EXPECT_THAT(op("greater", {"[1] : 1xui8", "[2] : 1xui8"}, "1xi1"),
              HasSubstr("lacks this form of tosa.greater"));
  EXPECT_THAT(op("exp", {"[1] : 1xi32"}, "1xi32"),
              HasSubstr("lacks this form of tosa.exp"));
}

} // namespace
} // namespace phifuzz
