#include "harness/coverage/Coverage.h"
#include "harness/coverage/Disassembly.h"
#include "harness/sandbox/Sandbox.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::Not;

namespace {

TEST(Disassembly, BlocksBeginAtTargetsAndAfterBranches) {
  const uint8_t code[] = {
      0x85, 0xff,                   // 0: test edi, edi
      0x74, 0x07,                   // 2: je 11
      0xb8, 0xcc, 0xc3, 0x74, 0x01, // 4: mov eax, bytes that look like code
      0xff, 0xc0,                   // 9: inc eax
      0xc3,                         // 11: ret
      0x90, 0xcc,                   // 12: padding
      0x31, 0xc0,                   // 14: xor eax, eax
      0xeb, 0xf3,                   // 16: jmp 5, into an instruction
  };
  EXPECT_THAT(llvm::cantFail(findBlocks(code)), ElementsAre(0, 4, 11, 14));
}

TEST(Disassembly, DataAmongCodeIsRefused) {
  const uint8_t code[] = {0xc3, 0x06, 0x07};
  EXPECT_FALSE(llvm::expectedToOptional(findBlocks(code)));
}

class CoverageTest : public testing::Test {
protected:
  Reach reachOf(const std::string &body,
                const std::string &pipeline = "canonicalize") {
    Case testCase{.program = "func.func @f(%a: i32, %b: i32) -> i32 {\n" +
                             body + "\nreturn %r : i32 }",
                  .pipeline = "builtin.module(" + pipeline + ")"};
    Reach reach;
    EXPECT_EQ(llvm::cantFail(sandbox->examine(testCase, {}, &reach)).verdict,
              Verdict::Ok);
    return reach;
  }

  std::unique_ptr<Sandbox> sandbox =
      llvm::cantFail(Sandbox::create({}, {std::string("none")}));
  Coverage &coverage = *sandbox->startCoverage();
};

const std::string plainSum = "%r = arith.addi %a, %b : i32";
const std::string constantSums = R"(
  %c = arith.constant 3 : i32
  %s = arith.addi %a, %c : i32
  %r = arith.addi %s, %c : i32)";

TEST_F(CoverageTest, OnlyAPatternThatRewritesFires) {
  EXPECT_THAT(coverage.limitations, IsEmpty());
  // The pattern is tried on every sum.
  auto folding = Field(&Firing::pattern, "AddIAddConstant");
  Reach plain = reachOf(plainSum);
  EXPECT_THAT(plain.introduced, Not(Contains(folding)));
  EXPECT_THAT(plain.introduced, Contains(Field(&Firing::pass, "canonicalize")));

  Firing expected{"AddIAddConstant", "canonicalize", "arith.addi",
                  "i32 -> i32"};
  EXPECT_THAT(reachOf(constantSums),
              AllOf(Field(&Reach::introduced, Contains(expected)),
                    Field(&Reach::firings, Contains(expected.key()))));
  sandbox->rest();
  EXPECT_THAT(reachOf(constantSums),
              AllOf(Field(&Reach::introduced, IsEmpty()),
                    Field(&Reach::firings, Contains(expected.key()))));
}

auto firedOn(const std::string &op) {
  return Contains(
      AllOf(Field(&Firing::op, op), Field(&Firing::pattern, Not(IsEmpty()))));
}

TEST_F(CoverageTest, AChangeInsideARegionIsAFiring) {
  // Within the branch, the condition is known to hold.
  EXPECT_THAT(reachOf(R"(
    %c = arith.cmpi slt, %a, %b : i32
    %r = scf.if %c -> i32 {
      %e = arith.extui %c : i1 to i32
      %s = arith.muli %e, %a : i32
      %t = arith.xori %s, %b : i32
      scf.yield %t : i32
    } else {
      scf.yield %b : i32
    })")
                  .introduced,
              Contains(Field(&Firing::pattern, "ConditionPropagation")));
}

TEST_F(CoverageTest, AConversionThatBuildsNothingIsAFiring) {
  // A vector of one becomes its scalar. The patterns for absi need a legal
  // type.
  std::vector<Firing> firings =
      reachOf(R"(
    %v = vector.broadcast %a : i32 to vector<1xi32>
    %r = vector.extract %v[0] : i32 from vector<1xi32>
    %w = arith.constant dense<1> : vector<5xi32>
    %s = math.absi %w : vector<5xi32>)",
              "convert-vector-to-spirv,convert-math-to-spirv,canonicalize")
          .introduced;
  EXPECT_THAT(firings, firedOn("vector.broadcast"));
  EXPECT_THAT(firings, Not(firedOn("math.absi")));
}

TEST_F(CoverageTest, ABlockIsNewOnceAcrossForks) {
  std::vector<uint32_t> blocks = reachOf(plainSum).newBlocks;
  size_t first = blocks.size();
  EXPECT_GT(first, 1000U);
  sandbox->rest();
  llvm::append_range(blocks, reachOf(plainSum).newBlocks);
  // Hash tables of pointers take other branches in another process.
  EXPECT_LT(blocks.size() - first, first / 20);
  size_t before = blocks.size();
  llvm::append_range(blocks, reachOf(constantSums).newBlocks);
  EXPECT_GT(blocks.size(), before + 100);

  size_t cursor = 0;
  std::vector<uint32_t> log = coverage.blocks.readLog(cursor);
  std::set<uint32_t> logged(log.begin(), log.end());
  EXPECT_EQ(logged.size(), log.size());
  EXPECT_TRUE(llvm::all_of(
      blocks, [&](uint32_t block) { return logged.contains(block); }));
}

} // namespace
