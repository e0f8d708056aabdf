#include "harness/mutate/Mutate.h"
#include "harness/compile/Ir.h"
#include "harness/compile/Toolchain.h"
#include "harness/mutate/Guard.h"
#include "harness/mutate/Mutations.h"
#include "harness/mutate/Workshop.h"
#include "harness/sandbox/QuietChild.h"

#include "mlir/IR/Verifier.h"

#include <gmock/gmock.h>

using llvm::StringRef;
using testing::HasSubstr;
using namespace std::chrono_literals;

namespace phifuzz::mutate {
namespace {

constexpr StringRef withLoop = R"(
func.func @f(%x: i32, %m: memref<4xi32>, %n: index) -> i32 {
  %c1 = arith.constant 1 : index
  %k = arith.constant 5 : i32
  %a = arith.subi %x, %k overflow<nsw> : i32
  %c = arith.cmpi slt, %a, %x : i32
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%s = %a) -> i32 {
    %v = memref.load %m[%i] : memref<4xi32>
    %t = arith.addi %s, %v : i32
    scf.yield %t : i32
  }
  scf.if %c {
    memref.store %r, %m[%c1] : memref<4xi32>
  }
  return %r : i32
})";

constexpr StringRef donor = R"(
func.func @g(%x: i32, %n: index) -> i32 {
  %c = arith.cmpi ugt, %x, %x : i32
  %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> i32 {
    %t = math.ipowi %s, %x : i32
    scf.yield %t : i32
  }
  return %r : i32
})";

constexpr StringRef withScript = R"(
func.func @t(%a: tensor<4x6xi32>) -> tensor<4x6xi32> {
  %r = linalg.add ins(%a, %a : tensor<4x6xi32>, tensor<4x6xi32>)
      outs(%a : tensor<4x6xi32>) -> tensor<4x6xi32>
  return %r : tensor<4x6xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%op: !transform.any_op) {
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
})";

Toolchain &toolchain() {
  static auto linked = llvm::cantFail(createToolchain({}));
  return *linked;
}

Ir parse(StringRef program) {
  return parseUnverified(program, toolchain().context());
}

Seed seedOf(StringRef program) {
  Reading reading = readSeed({.program = program.str()}, toolchain());
  EXPECT_EQ(reading.problem, "");
  return {.testCase = {.program = reading.program},
          .ops = reading.ops,
          .needsOwnContext = reading.needsOwnContext};
}

std::shared_ptr<const Generator> generatorOf(llvm::ArrayRef<StringRef> texts) {
  std::vector<Seed> seeds;
  llvm::append_range(seeds, llvm::map_range(texts, seedOf));
  return createGenerator(seeds, {}, llvm::cantFail(createToolchain({})));
}

std::string mutantOf(const Generator &generator, uint64_t seed,
                     const FeatureWeights *weights = nullptr) {
  Choices choices(seed, weights);
  return generator.generate(choices, {}).program;
}

TEST(Mutations, EachOneGivesValidProgramsThatDiffer) {
  std::vector<Seed> seeds = {seedOf(withLoop), seedOf(donor),
                             seedOf(withScript)};
  Workshop workshop(seeds, toolchain(), false);
  for (auto [position, mutation] : llvm::enumerate(allMutations())) {
    std::set<std::string> mutants;
    for (uint64_t seed = 0; seed < 40; ++seed)
      for (size_t base : {0, 2})
        mutants.insert(
            workshop.fill({base, {1}, {{position, seed}}, {}}).program);
    mutants.erase("");
    EXPECT_FALSE(mutants.empty()) << mutation.name.str();
    for (const std::string &mutant : mutants) {
      Ir module = parse(mutant);
      EXPECT_TRUE(module && succeeded(mlir::verify(module.get()))) << mutant;
    }
  }
}

TEST(Generator, ChangesTileSizesAndShapesButNotWhichLoopsAreTiled) {
  auto generator = generatorOf({withScript});
  unsigned tiles = 0, shapes = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    std::string text = mutantOf(*generator, seed);
    StringRef mutant = text;
    EXPECT_THAT(text, HasSubstr("tile_sizes [0, "));
    tiles += !mutant.contains("tile_sizes [0, 3]");
    shapes += !mutant.contains("tensor<4x6x");
  }
  EXPECT_GT(tiles, 0U);
  EXPECT_GT(shapes, 0U);
}

TEST(Generator, SplicesOneSeedIntoAnother) {
  auto generator = generatorOf({withLoop, donor});
  EXPECT_TRUE(llvm::any_of(llvm::seq(100), [&](int seed) {
    std::string mutant = mutantOf(*generator, seed);
    return StringRef(mutant).contains("@f(") &&
           StringRef(mutant).contains("math.ipowi");
  }));
}

TEST(Generator, GivesACaseAgainFromItsTapeWhateverCameBefore) {
  // A resource is renamed when a context has read its name before.
  constexpr StringRef withResource = R"(
    func.func @r(%x: tensor<1xi8>) -> tensor<1xi8> {
      %k = arith.constant dense_resource<blob> : tensor<1xi8>
      %a = arith.addi %x, %k : tensor<1xi8>
      return %a : tensor<1xi8>
    }
    {-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-})";
  auto first = generatorOf({withLoop, donor, withResource});
  auto second = generatorOf({withLoop, donor, withResource});
  std::vector<std::pair<Tape, std::string>> cases;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Choices choices(seed);
    choices.record();
    std::string program = first->generate(choices, {}).program;
    cases.emplace_back(choices.tape(), program);
  }
  for (const auto &[tape, program] : llvm::reverse(cases)) {
    Choices choices(tape);
    EXPECT_EQ(second->generate(choices, {}).program, program);
  }
}

TEST(Generator, FollowsSteering) {
  auto generator = generatorOf({withLoop, donor});
  auto countSplices = [&](const FeatureWeights &weights) {
    return llvm::count_if(llvm::seq(150), [&](int seed) {
      std::string mutant = mutantOf(*generator, seed, &weights);
      return StringRef(mutant).contains("@f(") &&
             StringRef(mutant).contains("math.ipowi");
    });
  };
  EXPECT_GT(countSplices({}), 5);
  EXPECT_EQ(countSplices({{"math.ipowi/mutated", 1e-9}}), 0);
}

/// Whether the seed with one piece of text replaced would pass as its mutant.
bool admits(StringRef seed, StringRef pipeline, StringRef from, StringRef to) {
  std::string mutant = seed.str();
  mutant.replace(mutant.find(from), from.size(), to);
  return Guard(parse(seed).get(), llvm::cantFail(parsePipeline(pipeline)))
      .admits(parse(mutant).get());
}

TEST(Guard, KeepsACombinerAssociative) {
  constexpr StringRef seed = R"(
    func.func @f(%n: index, %x: i32) -> i32 {
      %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
        %v = arith.muli %x, %x : i32
        scf.reduce(%x : i32) {
        ^bb0(%a: i32, %b: i32):
          %s = arith.addi %a, %b : i32
          scf.reduce.return %s : i32
        }
      }
      return %r : i32
    })";
  EXPECT_TRUE(admits(seed, "cse", "arith.muli", "arith.subi"));
  EXPECT_FALSE(admits(seed, "cse", "arith.addi", "arith.subi"));
}

TEST(Guard, BringsInNoAliasingAndNoRecursion) {
  constexpr StringRef seed = R"(
    func.func private @g()
    func.func @f(%a: memref<4xi32>, %b: memref<4xi32>) {
      memref.copy %a, %b : memref<4xi32> to memref<4xi32>
      func.call @g() : () -> ()
      return
    })";
  constexpr StringRef view =
      "%v = memref.cast %a : memref<4xi32> to memref<?xi32> return";
  EXPECT_TRUE(admits(seed, "cse", "%a, %b", "%b, %a"));
  EXPECT_FALSE(admits(seed, "cse", "%a, %b", "%a, %a"));
  EXPECT_FALSE(admits(seed, "cse", "call @g", "call @f"));
  EXPECT_TRUE(admits(seed, "cse", "return", view));
  EXPECT_FALSE(admits(seed, "affine-loop-fusion", "return", view));
}

TEST(Guard, KeepsLoopsShortThatWillBeUnrolled) {
  constexpr StringRef seed =
      "func.func @f() { affine.for %i = 0 to 4 {} return }";
  EXPECT_TRUE(admits(seed, "cse", "4", "1000000"));
  EXPECT_TRUE(admits(seed, "affine-loop-unroll", "4", "9"));
  EXPECT_FALSE(admits(seed, "affine-loop-unroll", "4", "1000000"));
}

TEST(QuietChild, OutlivesACrashAndAHang) {
  QuietChild child(
      [](StringRef request) {
        if (request == "crash")
          std::abort();
        for (volatile bool spins = request == "hang"; spins;)
          continue;
        return request.upper();
      },
      50ms);
  EXPECT_THAT(llvm::toString(child.ask("crash").takeError()),
              HasSubstr("crashes"));
  EXPECT_THAT(llvm::toString(child.ask("hang").takeError()),
              HasSubstr("out of time"));
  EXPECT_EQ(llvm::cantFail(child.ask("well")), "WELL");
}

} // namespace
} // namespace phifuzz::mutate
