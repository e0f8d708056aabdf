// Programs as people write them, rather than as the generators do.

#include "tests/unit/reference/Programs.h"

#include "mlir/IR/Operation.h"

using testing::HasSubstr;

namespace phifuzz {
namespace {

class UserPrograms : public ProgramTest {
protected:
  /// "agrees", what differs, or "unknown: " and why.
  std::string compare(const std::string &source, const std::string &compiled,
                      const std::string &pipeline = "canonicalize") {
    Ir before = parse(source), after = parse(compiled);
    Case testCase = caseOf(source);
    testCase.pipeline = pipeline;
    Comparison comparison =
        llvm::cantFail(Baseline::create(testCase, before.get(), {}))
            ->compare(after.get());
    if (comparison.status == Comparison::Agrees)
      return "agrees";
    return (comparison.status == Comparison::Unknown ? "unknown: " : "") +
           comparison.summary;
  }
};

TEST_F(UserPrograms, WhatIsPrintedFromMemoryIsAnOutput) {
  std::string tensor = R"(
    func.func private @printMemrefI32(tensor<*xi32>)
    func.func @main() {
      %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
      %u = tensor.cast %t : tensor<2x2xi32> to tensor<*xi32>
      call @printMemrefI32(%u) : (tensor<*xi32>) -> ()
      return
    })";
  auto buffer = [](const std::string &last) {
    return "memref.global \"private\" constant @g : memref<2x2xi32> = "
           "dense<[[1, 2], [3, " +
           last + R"(]]>
      func.func private @printMemrefI32(memref<*xi32>)
      func.func @main() {
        %m = memref.get_global @g : memref<2x2xi32>
        %u = memref.cast %m : memref<2x2xi32> to memref<*xi32>
        call @printMemrefI32(%u) : (memref<*xi32>) -> ()
        return
      })";
  };
  EXPECT_EQ(compare(tensor, buffer("4")), "agrees");
  EXPECT_THAT(compare(tensor, buffer("5")),
              HasSubstr("is @printMemrefI32.element(5)"));
}

TEST_F(UserPrograms, AnUnrankedViewKeepsItsShape) {
  std::string unranked = R"(
    %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xindex>
    %u = tensor.cast %t : tensor<2x3xindex> to tensor<*xindex>
  )";
  auto through = [&](const std::string &type) {
    return unranked + "%v = tensor.cast %u : tensor<*xindex> to " + type +
           "\n%r = tensor.extract %v[%1, %0] : " + type;
  };
  EXPECT_EQ(
      valueOf("index", unranked + "%r = tensor.rank %u : tensor<*xindex>"),
      "2");
  EXPECT_EQ(
      valueOf("index", unranked + "%r = tensor.dim %u, %1 : tensor<*xindex>"),
      "3");
  EXPECT_EQ(valueOf("index", through("tensor<?x3xindex>")), "4");
  EXPECT_THAT(valueOf("index", through("tensor<?x2xindex>")),
              HasSubstr("an undefined address"));
}

TEST_F(UserPrograms, AnExternalFunctionMayWriteItsMemref) {
  std::string call = "call @touch(%m) : (memref<i32>) -> ()\n";
  std::string load = "%r = memref.load %m[] : memref<i32>\n";
  auto wrap = [](const std::string &body) {
    return "func.func private @touch(memref<i32>)\n"
           "func.func @f(%m: memref<i32>) -> i32 {\n" +
           body + "return %r : i32\n}";
  };
  EXPECT_EQ(compare(wrap(call + load), wrap(call + load)), "agrees");
  EXPECT_THAT(compare(wrap(call + load), wrap(load + call)),
              HasSubstr("result0 is"));
}

TEST_F(UserPrograms, AMaskedOffLaneTakesNoPart) {
  std::string masked = R"(
    %v = arith.constant dense<[1, 20, 300]> : vector<3xi32>
    %k = arith.constant dense<[false, true, true]> : vector<3xi1>
    %p = arith.constant 7 : i32
  )";
  EXPECT_EQ(valueOf("i32", masked + R"(
    %r = vector.mask %k { vector.reduction <minsi>, %v : vector<3xi32> into i32 }
        : vector<3xi1> -> i32)"),
            "20");
  EXPECT_EQ(valueOf("i32", masked + R"(
    %r = vector.mask %k { vector.multi_reduction <add>, %v, %p [0]
        : vector<3xi32> to i32 } : vector<3xi1> -> i32)"),
            "327");
  EXPECT_EQ(valueOf("tensor<3xi32>", masked + R"(
    %t = tensor.splat %p : tensor<3xi32>
    %r = vector.mask %k { vector.transfer_write %v, %t[%0]
        : vector<3xi32>, tensor<3xi32> } : vector<3xi1> -> tensor<3xi32>)"),
            "[7, 20, 300]");
}

TEST_F(UserPrograms, ATypeCastSeesMemoryAsOneVector) {
  EXPECT_EQ(valueOf("index", R"(
    %m = memref.alloca() : memref<4xindex>
    %c = vector.type_cast %m : memref<4xindex> to memref<vector<4xindex>>
    %v = vector.step : vector<4xindex>
    memref.store %v, %c[] : memref<vector<4xindex>>
    %r = memref.load %m[%3] : memref<4xindex>)"),
            "3");
}

TEST_F(UserPrograms, FalseOrHugeShapesDoNotCount) {
  EXPECT_THAT(valueOf("tensor<?xindex>", R"(
    %a = tensor.splat %0[%3] : tensor<?xindex>
    %b = tensor.splat %0[%2] : tensor<?xindex>
    %r = arith.addi %a, %b : tensor<?xindex>)"),
              HasSubstr("shapes that do not match"));
  EXPECT_EQ(valueOf("index", R"(
    %m = memref.alloc(%4) : memref<?xi32>
    %e = memref.expand_shape %m [[0, 1]] output_shape [%3, 2]
        : memref<?xi32> into memref<?x2xi32>
    %r = memref.dim %e, %0 : memref<?x2xi32>)"),
            "poison");
  EXPECT_THAT(valueOf("index", R"(
    %r = index.constant 0x4000000000000000
    %m = memref.alloc(%r) : memref<?xi32>)"),
              HasSubstr("out of memory"));
}

TEST_F(UserPrograms, AnAddressIsNoResult) {
  EXPECT_EQ(valueOf("index", R"(
    %m = memref.alloc() : memref<i32>
    %r = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index)"),
            "undecided");
}

TEST_F(UserPrograms, ATensorOfABufferThatChangesHasNoMeaning) {
  for (std::string write :
       {"call @set(%m) : (memref<i32>) -> ()",
        "bufferization.materialize_in_destination %n in writable %m : "
        "(tensor<i32>, memref<i32>) -> ()"})
    EXPECT_THAT(run(R"(
      func.func private @set(memref<i32>)
      func.func @f(%m: memref<i32>, %n: tensor<i32>) -> tensor<i32> {
        %t = bufferization.to_tensor %m restrict : memref<i32> to tensor<i32>
        )" + write + "\nreturn %t : tensor<i32>\n}"),
                HasSubstr("writes to a buffer behind a tensor"));
}

TEST_F(UserPrograms, WideIntegersArePassedAsHalves) {
  std::string whole = "func.func @f(%a: i16) -> i16 { return %a : i16 }";
  auto halves = [](const std::string &order) {
    return "!v = vector<2xi8>\nfunc.func @f(%a: !v) -> !v {\n"
           "%r = vector.shuffle %a, %a " +
           order + " : !v, !v\nreturn %r : !v\n}";
  };
  EXPECT_EQ(compare(whole, halves("[0, 1]")), "agrees");
  EXPECT_THAT(compare(whole, halves("[1, 0]")), HasSubstr("result0 is"));

  auto print = [](const std::string &value, const std::string &type) {
    return "func.func @f() {\n%c = arith.constant " + value + " : " + type +
           "\nvector.print %c : " + type + "\nreturn\n}";
  };
  EXPECT_EQ(
      compare(print("258", "i16"), print("dense<[2, 1]>", "vector<2xi8>")),
      "unknown: a pass changed how values are passed out");
}

TEST_F(UserPrograms, OnlyAPublicFunctionMustServeEveryCaller) {
  auto function = [](const std::string &visibility, const std::string &result) {
    return "func.func " + visibility + " @f(%a: i32) -> i32 {\n" +
           "%c = arith.constant 4 : i32\nreturn " + result + " : i32\n}";
  };
  EXPECT_EQ(compare(function("", "%a"), function("private", "%c")),
            "unknown: a pass made the function private");
  std::string source = function("private", "%a");
  EXPECT_THAT(compare(source, function("private", "%c")),
              HasSubstr("result0 is 4"));
  EXPECT_THAT(compare(source, function("private", "%c"), "remove-dead-values"),
              HasSubstr("unknown: a pass may fit a private function"));
}

TEST_F(UserPrograms, AReductionMayBeReorderedOnlyOnRequest) {
  auto sum = [](const std::string &first, const std::string &second) {
    return "// phifuzz: arg0 = 1.0\n// phifuzz: arg1 = 16777216.0\n"
           "// phifuzz: arg2 = -16777216.0\n"
           "func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {\n"
           "%s = arith.addf %a, " +
           first + " : f32\n%r = arith.addf %s, " + second +
           " : f32\nreturn %r : f32\n}";
  };
  auto under = [&](const std::string &option) {
    return compare(sum("%b", "%c"), sum("%c", "%b"),
                   "affine-parallelize{" + option + "}");
  };
  EXPECT_EQ(under("parallel-reductions"), "agrees");
  EXPECT_THAT(under("parallel-reductions=false"), HasSubstr("result0 is"));
}

TEST_F(UserPrograms, PromotionMayTurnUninitialisedMemoryIntoPoison) {
  auto masked = [](const std::string &value) {
    return "func.func @f(%a: i32) -> i32 {\n" + value +
           "\n%r = arith.andi %v, %a : i32\nreturn %r : i32\n}";
  };
  std::string source = masked("%m = memref.alloca() : memref<i32>\n"
                              "%v = memref.load %m[] : memref<i32>");
  std::string promoted = masked("%v = ub.poison : i32");
  EXPECT_EQ(compare(source, promoted, "mem2reg"), "agrees");
  EXPECT_THAT(compare(source, promoted), HasSubstr("result0 is poison"));
}

TEST_F(UserPrograms, ARaceIsTheUsersWhereAPassChecksNoDependence) {
  auto loop = [](const std::string &header) {
    return "func.func @f(%m: memref<4xi32>) {\n" + header + R"( {
        %v = affine.load %m[%i - 1] : memref<4xi32>
        affine.store %v, %m[%i] : memref<4xi32>
      }
      return
    })";
  };
  std::string source = loop("affine.for %i = 1 to 4");
  std::string parallel = loop("affine.parallel (%i) = (1) to (4)");
  EXPECT_THAT(compare(source, parallel), HasSubstr("a data race"));
  EXPECT_EQ(compare(source, parallel, "convert-affine-for-to-gpu"),
            "unknown: a pass assumes that a loop is parallel");
}

TEST_F(UserPrograms, WebGpuHasNoNaNs) {
  auto test = [](const std::string &body) {
    return "// phifuzz: arg0 = nan\nfunc.func @f(%a: f32) -> i1 {\n%r = " +
           body + "\nreturn %r : i1\n}";
  };
  std::string source = test("math.isnan %a : f32");
  std::string folded = test("arith.constant false");
  EXPECT_EQ(compare(source, folded, "spirv-webgpu-prepare"), "agrees");
  EXPECT_THAT(compare(source, folded), HasSubstr("result0 is 0"));
}

TEST_F(UserPrograms, AnUncheckedTransformIsNotJudged) {
  std::string source = R"(
    func.func @f(%a: i32) -> i32 { return %a : i32 }
    !op = !transform.any_op
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%a: !op {transform.consumed},
                                                 %b: !op {transform.consumed}) {
        %r = transform.loop.fuse_sibling %a into %b : (!op, !op) -> !op
        transform.yield
      }
    })";
  EXPECT_THAT(compare(source, source, "transform-interpreter"),
              HasSubstr("unknown: a transform leaves it to its user"));
  EXPECT_EQ(compare(source, source), "agrees");
}

TEST_F(UserPrograms, AHalfLoweredBufferIsComparedOnlyIfItKeepsItsBytes) {
  auto last = [](const std::string &element, const std::string &word) {
    return "!p = !spirv.ptr<" + word + ", StorageBuffer>\n!m = memref<3x" +
           element + R"(>
      func.func @f(%m: !m) {
        %p = builtin.unrealized_conversion_cast %m : !m to !p
        %v = spirv.Load "StorageBuffer" %p : )" +
           word + "\nreturn\n}";
  };
  EXPECT_EQ(
      compare("func.func @f(%m: memref<3xi8>) { return }", last("i8", "i32")),
      "agrees");
  EXPECT_THAT(
      compare("func.func @f(%m: memref<3xf16>) { return }", last("f16", "f32")),
      HasSubstr("a layout for an emulated buffer"));
}

TEST_F(UserPrograms, AStructOfOneTypeIsAResult) {
  EXPECT_EQ(valueOf("!spirv.struct<(i32, i32)>", R"(
    %a = spirv.Constant -1 : i32
    %r = spirv.IAddCarry %a, %a : !spirv.struct<(i32, i32)>)"),
            "[-2, 1]");
}

} // namespace
} // namespace phifuzz
