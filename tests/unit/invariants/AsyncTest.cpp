#include "oracles/invariants/Async.h"

#include "tests/unit/invariants/InvariantFixture.h"

#include <regex>

namespace phifuzz {
namespace {

/// A function around `body`, in which FILL, COPY and READ stand for operands.
std::string function(std::string body) {
  for (auto [word, text] :
       {std::pair("FILL", "%a, %x : memref<i32>, i32"),
        std::pair("COPY", "%b, %a : memref<i32>, memref<i32>"),
        std::pair("READ", "memref.load %b[] : memref<i32>"),
        std::pair("TOKEN", "!gpu.async.token")})
    body = std::regex_replace(body, std::regex(word), text);
  return "func.func @f(%a: memref<i32>, %b: memref<i32>, %x: i32, %p: i1, "
         "%n: index) {\n" +
         body + "\nreturn }";
}

class AsyncTest : public InvariantFixture {
protected:
  std::string judge(const std::string &source, const std::string &result,
                    llvm::StringRef pipeline = "func.func(gpu-async-region)") {
    return InvariantFixture::judge(asyncInvariant(), pipeline, function(source),
                                   function(result));
  }
};

constexpr const char *blocking = "gpu.memset FILL gpu.memcpy COPY READ";

TEST_F(AsyncTest, AChainOfTokensKeepsTheOrderOfBlockingOps) {
  EXPECT_EQ(judge(blocking, R"(
    %0 = gpu.wait async
    %1 = gpu.memset async [%0] FILL
    %2 = gpu.wait async [%1]
    %3 = gpu.memcpy async [%2] COPY
    gpu.wait [%3]
    READ)"),
            "holds");
}

TEST_F(AsyncTest, ALostDependencyIsFound) {
  EXPECT_EQ(judge(blocking, R"(
    %1 = gpu.memset async FILL
    %2 = gpu.memcpy async COPY
    gpu.wait [%1, %2]
    READ)"),
            "gpu.memcpy no longer waits for gpu.memset");
}

TEST_F(AsyncTest, WorkIsAwaitedBeforeTheHostReadsOrReturns) {
  EXPECT_EQ(judge(blocking, R"(
    gpu.memset FILL
    %2 = gpu.memcpy async COPY
    READ
    gpu.wait [%2])"),
            "memref.load no longer waits for gpu.memcpy");
  EXPECT_EQ(judge("gpu.memset FILL", "%1 = gpu.memset async FILL"),
            "the return no longer waits for gpu.memset");
}

TEST_F(AsyncTest, AnOrderThatTheSourceLacksIsNotRequired) {
  const char *unordered = R"(
    %1 = gpu.memset async FILL
    %2 = gpu.memcpy async COPY
    gpu.wait [%2])";
  EXPECT_EQ(judge(unordered, unordered), "holds");
}

TEST_F(AsyncTest, ADependencyIsListedTwiceOnlyIfTheSourceHadItSo) {
  const char *once = "%0 = gpu.memset async FILL gpu.wait [%0]";
  const char *twice = "%0 = gpu.memset async FILL gpu.wait [%0, %0]";
  EXPECT_EQ(judge(once, twice), "gpu.wait depends on one token twice");
  EXPECT_EQ(judge(twice, twice), "holds");
  // Canonicalization may find that two tokens are one.
  EXPECT_EQ(judge(once, twice, "canonicalize"), "holds");
}

TEST_F(AsyncTest, OnlyCleaningPassesMayEraseWork) {
  const char *shorter = "gpu.memset FILL READ";
  EXPECT_EQ(judge(blocking, shorter),
            "the result issues other work than the source");
  EXPECT_EQ(judge(blocking, shorter, "canonicalize"), "holds");
  EXPECT_EQ(judge(blocking, "%0 = gpu.memset async FILL READ gpu.wait [%0]",
                  "canonicalize"),
            "memref.load no longer waits for gpu.memset");
  EXPECT_EQ(judge(blocking, shorter, "gpu-to-llvm"), "does not apply");
}

TEST_F(AsyncTest, AWaitMayMoveOutOfATaskWithItsToken) {
  const char *source = R"(
    %t = async.execute { gpu.memcpy COPY async.yield }
    async.await %t : !async.token
    READ)";
  std::string deferred = R"(
    %t, %v = async.execute -> !async.value<TOKEN> {
      %0 = gpu.memcpy async COPY
      async.yield %0 : TOKEN
    }
    async.await %t : !async.token
    %1 = async.await %v : !async.value<TOKEN>
  )";
  EXPECT_EQ(judge(source, deferred + "gpu.wait [%1] READ"), "holds");
  EXPECT_EQ(judge(source, deferred + "READ gpu.wait [%1]"),
            "memref.load no longer waits for gpu.memcpy");
}

TEST_F(AsyncTest, TasksAreOrderedByTheirDependenciesAndGroups) {
  auto program = [](const std::string &after, const std::string &member) {
    return "%s = async.execute { gpu.memset FILL async.yield }\n"
           "%t = async.execute " +
           after +
           " { gpu.memcpy COPY async.yield }\n"
           "%g = async.create_group %n : !async.group\n"
           "async.add_to_group " +
           member + ", %g : !async.token async.await_all %g READ";
  };
  EXPECT_EQ(judge(program("[%s]", "%t"), program("[%s]", "%t")), "holds");
  EXPECT_EQ(judge(program("[%s]", "%t"), program("", "%t")),
            "gpu.memcpy no longer waits for gpu.memset");
  EXPECT_EQ(judge(program("[%s]", "%t"), program("[%s]", "%s")),
            "memref.load no longer waits for gpu.memcpy");
}

TEST_F(AsyncTest, EveryArmOfABranchIsChecked) {
  auto program = [](const std::string &yielded) {
    return R"(
      %0 = gpu.memset async FILL
      %idle = gpu.wait async
      %1 = scf.if %p -> TOKEN { scf.yield %0 : TOKEN }
           else { scf.yield )" +
           yielded + R"( : TOKEN }
      cf.br ^next(%1 : TOKEN)
    ^next(%2: TOKEN):
      gpu.wait [%2])";
  };
  EXPECT_EQ(judge(program("%0"), program("%0")), "holds");
  EXPECT_EQ(judge(program("%0"), program("%idle")),
            "the return no longer waits for gpu.memset");
}

TEST_F(AsyncTest, IterationsStayInOrder) {
  auto program = [](const std::string &dependency) {
    return R"(
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %0 = gpu.wait async
      %last = scf.for %i = %zero to %n step %one iter_args(%t = %0) -> TOKEN {
        %1 = gpu.memset async [)" +
           dependency + R"(] FILL
        %2 = gpu.wait async [%1, %t]
        scf.yield %2 : TOKEN
      }
      gpu.wait [%last])";
  };
  EXPECT_EQ(judge(program("%t"), program("%t")), "holds");
  EXPECT_EQ(judge(program("%t"), program("%0")),
            "gpu.memset no longer waits for gpu.memset");
}

TEST_F(AsyncTest, ARewrittenConditionRaisesNoAlarm) {
  EXPECT_EQ(judge(R"(
    %0 = gpu.memset async FILL
    %true = arith.constant true
    %q = arith.xori %p, %true : i1
    scf.if %q { gpu.wait [%0] })",
                  R"(
    %0 = gpu.memset async FILL
    scf.if %p { } else { gpu.wait [%0] })",
                  "canonicalize"),
            "holds");
}

} // namespace
} // namespace phifuzz
