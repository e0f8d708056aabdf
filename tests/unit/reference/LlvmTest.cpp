#include "tests/unit/reference/Programs.h"

namespace phifuzz {
namespace {

using testing::HasSubstr;

class LlvmTest : public ProgramTest {
protected:
  /// The i8 `%r` that `body` makes of `%m`, which is -7, and `%two`.
  std::string byteOf(const std::string &body) {
    return valueOf("i8", "%m = llvm.mlir.constant(-7 : i8) : i8\n"
                         "%two = llvm.mlir.constant(2 : i8) : i8\n" +
                             body);
  }
};

TEST_F(LlvmTest, IntegerOpsKnowTheirSign) {
  for (auto [op, expected] :
       {std::pair("add", "-5"), std::pair("sub", "-9"), std::pair("mul", "-14"),
        std::pair("sdiv", "-3"), std::pair("udiv", "124"),
        std::pair("srem", "-1"), std::pair("urem", "1"), std::pair("and", "0"),
        std::pair("or", "-5"), std::pair("xor", "-5"), std::pair("shl", "-28"),
        std::pair("ashr", "-2"), std::pair("lshr", "62")})
    EXPECT_EQ(byteOf(std::string("%r = llvm.") + op + " %m, %two : i8"),
              expected)
        << op;
  for (std::string predicate :
       {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
    EXPECT_EQ(byteOf("%c = llvm.icmp \"" + predicate + "\" %m, %two : i8\n" +
                     "%r = llvm.select %c, %m, %two : i1, i8"),
              llvm::is_contained({"ne", "slt", "sle", "ugt", "uge"}, predicate)
                  ? "-7"
                  : "2")
        << predicate;
}

TEST_F(LlvmTest, ABrokenPromiseIsPoison) {
  for (const char *body :
       {"%r = llvm.mul %m, %two overflow<nuw> : i8",
        "%r = llvm.sdiv exact %m, %two : i8",
        "%r = llvm.or disjoint %m, %m : i8",
        "%w = llvm.zext nneg %m : i8 to i16 %r = llvm.trunc %w : i16 to i8"})
    EXPECT_THAT(byteOf(body), HasSubstr("poison")) << body;
  EXPECT_EQ(byteOf("%r = llvm.or disjoint %m, %two : i8"), "-5");
}

TEST_F(LlvmTest, AnInvokeTakesItsNormalEdge) {
  EXPECT_EQ(run(R"(// phifuzz: entry = @main
    // phifuzz: arg0 = 3
    llvm.func @personality(...) -> i32
    llvm.func @square(%x: i32) -> i32 {
      %r = llvm.mul %x, %x : i32
      llvm.return %r : i32
    }
    llvm.func @main(%x: i32) -> i32 attributes {personality = @personality} {
      %one = llvm.mlir.constant(1 : i32) : i32
      %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
      %nine = llvm.invoke @square(%x) to ^next(%one : i32) unwind ^pad : (i32) -> i32
    ^next(%step: i32):
      llvm.store %nine, %slot : i32, !llvm.ptr
      llvm.switch %nine : i32, ^end(%x : i32) [8: ^end(%one : i32), 9: ^add]
    ^add:
      %stored = llvm.load %slot : !llvm.ptr -> i32
      %sum = llvm.add %stored, %step : i32
      llvm.br ^end(%sum : i32)
    ^pad:
      %caught = llvm.landingpad cleanup : !llvm.struct<(i32, i32)>
      llvm.br ^end(%one : i32)
    ^end(%r: i32):
      llvm.return %r : i32
    })"),
            "result0 = 10");
}

TEST_F(LlvmTest, TasksPassTheirValuesOn) {
  EXPECT_EQ(byteOf(R"(
    %t, %v = async.execute -> !async.value<i8> { async.yield %m : i8 }
    %u, %w = async.execute [%t] (%v as %x: !async.value<i8>) -> !async.value<i8> {
      %sum = llvm.add %x, %two : i8
      async.yield %sum : i8
    }
    %r = async.await %w : !async.value<i8>)"),
            "-5");
}

} // namespace
} // namespace phifuzz
