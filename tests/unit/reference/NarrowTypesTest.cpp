#include "tests/unit/reference/Refinement.h"

#include "llvm/ADT/APFloat.h"

namespace phifuzz {
namespace {

using llvm::APFloat;

class NarrowTypes : public Refinement {
protected:
  /// The bits of a float of `type` that `body` leaves in `%x`.
  std::string bitsOf(const std::string &type, unsigned width,
                     const std::string &body) {
    return valueOf("i32",
                   llvm::formatv("{0}\n%b = arith.bitcast %x : {1} to i{2}\n"
                                 "%r = arith.extui %b : i{2} to i32",
                                 body, type, width));
  }
};

/// LLVM's own arithmetic shares no code with the machine's.
TEST_F(NarrowTypes, SmallFloatsRoundAsLlvmDoes) {
  const std::pair<const char *, const llvm::fltSemantics *> formats[] = {
      {"f8E5M2", &APFloat::Float8E5M2()},
      {"f8E4M3", &APFloat::Float8E4M3()},
      {"f8E3M4", &APFloat::Float8E3M4()},
      {"f8E4M3FN", &APFloat::Float8E4M3FN()},
      {"f8E5M2FNUZ", &APFloat::Float8E5M2FNUZ()},
      {"f8E4M3FNUZ", &APFloat::Float8E4M3FNUZ()},
      {"f8E4M3B11FNUZ", &APFloat::Float8E4M3B11FNUZ()},
      {"f6E2M3FN", &APFloat::Float6E2M3FN()},
      {"f6E3M2FN", &APFloat::Float6E3M2FN()},
      {"f4E2M1FN", &APFloat::Float4E2M1FN()}};
  for (auto [type, semantics] : formats)
    for (float number : {0.0F, 0.25F, 0.3F, -0.75F, 1.0625F, 1.125F, 2.5F,
                         -3.5F, 5.0F, 0.015625F}) {
      APFloat expected(number);
      bool isInexact = false;
      expected.convert(*semantics, APFloat::rmNearestTiesToEven, &isInexact);
      llvm::APInt bits = expected.bitcastToAPInt();
      EXPECT_EQ(bitsOf(type, bits.getBitWidth(),
                       llvm::formatv("%w = arith.constant {0:F6} : f32\n"
                                     "%x = arith.truncf %w : f32 to {1}",
                                     number, type)),
                std::to_string(bits.getZExtValue()))
          << type << ' ' << number;
    }
}

TEST_F(NarrowTypes, AScaleIsAPowerOfTwo) {
  EXPECT_EQ(valueOf("f32", R"(
    %x = arith.constant 1.5 : f4E2M1FN
    %scale = arith.constant 8.0 : f8E8M0FNU
    %r = arith.scaling_extf %x, %scale : f4E2M1FN, f8E8M0FNU to f32)"),
            "12.0");
  EXPECT_EQ(bitsOf("f4E2M1FN", 4, R"(
    %w = arith.constant 12.0 : f32
    %scale = arith.constant 8.0 : f8E8M0FNU
    %x = arith.scaling_truncf %w, %scale : f32, f8E8M0FNU to f4E2M1FN)"),
            "3");
}

TEST_F(NarrowTypes, ABareExponentHasANaN) {
  EXPECT_EQ(valueOf("f32", R"(
    %bits = arith.constant -1 : i8
    %scale = arith.bitcast %bits : i8 to f8E8M0FNU
    %r = arith.extf %scale : f8E8M0FNU to f32)"),
            "nan");
}

TEST_F(NarrowTypes, OneScaleServesAWholeTensor) {
  EXPECT_EQ(valueOf("f32", R"(
    %x = arith.constant dense<[1.5, 2.0]> : tensor<2xbf16>
    %scale = arith.constant 4.0 : bf16
    %all = arith.scaling_extf %x, %scale : tensor<2xbf16>, bf16 to tensor<2xf32>
    %r = tensor.extract %all[%1] : tensor<2xf32>)"),
            "8.0");
}

TEST_F(NarrowTypes, TwoNibblesShareAByteWithTheFirstBelow) {
  auto packed = [](const char *shift) {
    return llvm::formatv(R"(func.func @f(%m: memref<2xi8>) -> i4 {{
      %at = arith.constant 1 : index
      %by = arith.constant {0} : i8
      %byte = memref.load %m[%at] : memref<2xi8>
      %low = arith.shrui %byte, %by : i8
      %r = arith.trunci %low : i8 to i4
      return %r : i4
    })",
                         shift)
        .str();
  };
  std::string source = R"(func.func @f(%m: memref<4xi4>) -> i4 {
    %at = arith.constant 3 : index
    %r = memref.load %m[%at] : memref<4xi4>
    return %r : i4
  })";
  EXPECT_EQ(compare(source, packed("4")), "agrees");
  EXPECT_THAT(compare(source, packed("0")), testing::StartsWith("result0"));
}

} // namespace
} // namespace phifuzz
