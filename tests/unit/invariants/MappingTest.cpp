#include "oracles/invariants/Mapping.h"

#include "tests/unit/invariants/InvariantFixture.h"

namespace phifuzz {
namespace {

std::string function(const std::string &body) {
  return "func.func @f(%m: memref<i32>, %x: i32, %n: index) {" + body +
         "\nreturn }";
}

const std::string store = "memref.store %x, %m[] : memref<i32>";

std::string forall(const std::string &mapping) {
  return function("scf.forall (%i, %j) in (2, 2) {" + store + "} {mapping = [" +
                  mapping + "]}");
}

std::string parallel(const std::string &index, const std::string &processor,
                     const std::string &body) {
  return "scf.parallel (" + index + ") = (%n) to (%n) step (%n) {" + body +
         "} {mapping = [#gpu.loop_dim_map<processor = " + processor +
         ", map = (d0) -> (d0), bound = (d0) -> (d0)>]}";
}

class MappingTest : public InvariantFixture {
protected:
  /// The verdict on a result in which the loops are gone.
  std::string judgeLowering(const std::string &source,
                            llvm::StringRef pass = "transform-interpreter") {
    return judge(mappingInvariant(), pass, source, function(store));
  }
};

TEST_F(MappingTest, AnIllegalForallMustNotBeLowered) {
  EXPECT_EQ(judgeLowering(forall("#gpu.thread<x>, #gpu.thread<x>")),
            "scf.forall maps two dimensions to one processor, and was lowered");
  EXPECT_EQ(judgeLowering(forall("#gpu.thread<x>, #gpu.block<y>")),
            "scf.forall mixes kinds of processor, and was lowered");
  EXPECT_EQ(judgeLowering(forall("#gpu.warp<x>, #gpu.warp<linear_dim_1>")),
            "scf.forall mixes linear and 3-D ids, and was lowered");
  EXPECT_EQ(judgeLowering(forall("#gpu.thread<y>, #gpu.thread<x>")),
            "does not apply");
}

TEST_F(MappingTest, AnIllegalLoopMayBeLeftAloneOrRunInOrder) {
  std::string source = forall("#gpu.thread<x>, #gpu.thread<x>");
  EXPECT_EQ(judge(mappingInvariant(), "transform-interpreter", source, source),
            "holds");
  EXPECT_EQ(judgeLowering(source, "scf-forall-to-for"), "does not apply");
}

TEST_F(MappingTest, ANestOfParallelLoopsUsesEachProcessorOnce) {
  auto judgeNest = [&](const std::string &outer, const std::string &inner) {
    return judgeLowering(
        function(parallel("%i", outer, parallel("%j", inner, store))),
        "convert-parallel-loops-to-gpu");
  };
  EXPECT_EQ(judgeNest("block_x", "block_x"),
            "scf.parallel maps two dimensions of a nest to one processor, and "
            "was lowered");
  EXPECT_EQ(judgeNest("block_x", "thread_x"), "does not apply");
  EXPECT_EQ(judgeNest("sequential", "sequential"), "does not apply");
}

TEST_F(MappingTest, AScriptKeepsTheMeaningOnlyOfCodeInItsLoops) {
  auto changes = [this](const std::string &threads, const std::string &body) {
    Ir module = parse(function(R"(
      %c1 = arith.constant 1 : index
      gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1)
          threads(%g, %h, %k) in (%l = %c1, %o = %c1, %p = )" +
                               threads + ") {" + body + " gpu.terminator }") +
                      R"(
      module attributes {transform.with_named_sequence} {
        transform.named_sequence @__transform_main(%launch: !transform.any_op) {
          transform.gpu.map_nested_forall_to_threads %launch block_dims = [2, 1, 1]
              : (!transform.any_op) -> !transform.any_op
          transform.yield
        }
      })");
    return mappingChangesMeaning(module.get(),
                                 PassStep{{}, "transform-interpreter", {}});
  };
  auto loop = [](const std::string &unit) {
    return "scf.forall (%i) in (2) {" + store + "} {mapping = [" + unit + "]}";
  };
  EXPECT_FALSE(changes("%c1", loop("#gpu.thread<x>")));
  EXPECT_TRUE(changes("%n", loop("#gpu.thread<x>")));
  EXPECT_TRUE(changes("%c1", loop("#gpu.warp<x>")));
  EXPECT_TRUE(changes("%c1", store));
}

} // namespace
} // namespace phifuzz
