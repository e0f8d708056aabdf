#include "harness/triage/Reducer.h"

#include "core/CaseFormat.h"
#include "harness/compile/Ir.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

#include <gmock/gmock.h>

using namespace mlir;
using namespace phifuzz;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

namespace {

Operation *lastOp(Operation *module, StringRef name) {
  Operation *found = nullptr;
  module->walk([&](Operation *op) {
    if (op->getName().getStringRef() == name)
      found = op;
  });
  return found;
}

/// Whether the op's result flows into a store, as a wrong value must to show.
bool isStored(Operation *op) {
  return op && (op->getName().getStringRef() == "memref.store" ||
                llvm::any_of(op->getUsers(), isStored));
}

class ReducerTest : public testing::Test {
protected:
  using Property = std::function<bool(const Case &, Operation *)>;

  /// Reduces a case file while it verifies and has the property.
  void reduceWhile(StringRef text, const Property &property) {
    context->allowUnregisteredDialects();
    llvm::StringSet<> seen;
    result = reduce(cantFail(parseCase(text, "test.mlir")), *context,
                    [&](const Case &candidate) {
                      ++calls;
                      EXPECT_TRUE(seen.insert(formatCase(candidate)).second);
                      FirstError silence(*context);
                      Ir ir = parseUnverified(candidate.program, *context);
                      return ir && succeeded(verify(ir.get())) &&
                             property(candidate, ir.get());
                    });
    module = parseUnverified(result.program, *context);
    ASSERT_TRUE(module);
  }

  void reduceWhileHas(StringRef text, const char *name) {
    reduceWhile(text,
                [=](const Case &, Operation *ir) { return lastOp(ir, name); });
  }

  unsigned ops() const { return countOps(module.get()); }

  std::unique_ptr<MLIRContext> context = createContext();
  Case result;
  Ir module;
  unsigned calls = 0;
};

TEST_F(ReducerTest, CutsALongChainInFewCalls) {
  std::string text = "func.func @f(%b: memref<4xi32>) {\n"
                     "%i = arith.constant 2 : index\n"
                     "%v0 = memref.load %b[%i] : memref<4xi32>\n";
  for (unsigned i = 1; i <= 200; ++i)
    text += llvm::formatv("%v{0} = arith.{1} %v{2}, %v{3} : i32\n", i,
                          i == 120 ? "remsi" : "addi", i - 1, i / 2);
  text += "memref.store %v200, %b[%i] : memref<4xi32>\nreturn\n}";
  reduceWhile(text, [](const Case &, Operation *ir) {
    return isStored(lastOp(ir, "arith.remsi"));
  });
  EXPECT_LE(ops(), 5u);
  EXPECT_LE(calls, 100u);
}

TEST_F(ReducerTest, ShrinksShapesAndSimplifiesElements) {
  reduceWhileHas(R"(
    func.func @f(%a: tensor<7x12xi16>, %e: tensor<12x7xi16>)
        -> tensor<12x7xi16> {
      %sum = arith.addi %a, %a : tensor<7x12xi16>
      %r = linalg.transpose ins(%sum : tensor<7x12xi16>)
          outs(%e : tensor<12x7xi16>) permutation = [1, 0]
      return %r : tensor<12x7xi16>
    })",
                 "linalg.transpose");
  EXPECT_THAT(result.program, HasSubstr("tensor<1x1xi32>"));
  EXPECT_THAT(result.program, Not(HasSubstr("arith.addi")));
}

TEST_F(ReducerTest, LeavesNoNameWithoutItsOp) {
  reduceWhile(R"(
    llvm.func @personality(...) -> i32
    llvm.func @f() attributes {personality = @personality} { llvm.return })",
              [](const Case &candidate, Operation *) {
                return StringRef(candidate.program).contains("= @personality");
              });
  EXPECT_THAT(result.program, HasSubstr("sym_name = \"personality\""));
}

TEST_F(ReducerTest, LeavesNoDynamicEntryWithoutItsOperand) {
  reduceWhileHas(R"(
    func.func @f(%a: tensor<?xf32>, %n: index, %x: f32) -> tensor<?xf32> {
      %r = tensor.pad %a low[0] high[%n] {
      ^bb0(%i: index):
        tensor.yield %x : f32
      } : tensor<?xf32> to tensor<?xf32>
      return %r : tensor<?xf32>
    })",
                 "tensor.pad");
  EXPECT_THAT(result.program,
              HasSubstr("operandSegmentSizes = array<i32: 1, 0, 1>"));
}

TEST_F(ReducerTest, InlinesRegionsAndCalls) {
  reduceWhileHas(R"(
    func.func private @g(%x: i32, %p: i1) -> i32 {
      %r = scf.if %p -> i32 {
        %m = arith.muli %x, %x : i32
        scf.yield %m : i32
      } else {
        scf.yield %x : i32
      }
      return %r : i32
    }
    func.func @f(%n: index, %x: i32, %p: i1) -> i32 {
      %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
        %c = func.call @g(%a, %p) : (i32, i1) -> i32
        scf.yield %c : i32
      }
      return %r : i32
    })",
                 "arith.muli");
  EXPECT_EQ(ops(), 2u) << result.program;
}

TEST_F(ReducerTest, DeletesAValueThatIsTheOnlyStandInForItsUser) {
  reduceWhileHas(R"(func.func @f(%c: i1) {
    %a = memref.alloca() : memref<i32>
    %b = arith.select %c, %a, %a : memref<i32>
    %x = memref.load %b[] : memref<i32>
    memref.store %x, %b[] : memref<i32>
    return
  })",
                 "memref.store");
  EXPECT_FALSE(lastOp(module.get(), "arith.select"));
}

TEST_F(ReducerTest, DropsCarriedValues) {
  reduceWhile(R"(
    func.func @f(%n: index, %x: i32, %y: f32) {
      %r:3 = scf.for %i = %n to %n step %n
          iter_args(%a = %x, %b = %y, %c = %x) -> (i32, f32, i32) {
        scf.yield %c, %b, %a : i32, f32, i32
      }
      return
    })",
              [](const Case &, Operation *ir) {
                Operation *loop = lastOp(ir, "scf.for");
                return loop && llvm::any_of(loop->getResultTypes(),
                                            llvm::IsaPred<FloatType>);
              });
  EXPECT_EQ(lastOp(module.get(), "scf.for")->getNumResults(), 1u);
  EXPECT_THAT(result.program, Not(HasSubstr("i32")));
}

TEST_F(ReducerTest, StraightensBranches) {
  reduceWhileHas(R"(
    func.func @f(%p: i1, %x: i32) -> i32 {
      cf.cond_br %p, ^a(%x : i32), ^b
    ^a(%u: i32):
      %m = arith.muli %u, %u : i32
      cf.switch %m : i32, [default: ^end(%m : i32), 1: ^a(%m : i32), 2: ^b]
    ^b:
      cf.br ^a(%x : i32)
    ^orphan:
      cf.br ^b
    ^end(%r: i32):
      return %r : i32
    })",
                 "arith.muli");
  EXPECT_EQ(ops(), 2u) << result.program;
}

TEST_F(ReducerTest, HandlesUnknownDialects) {
  reduceWhileHas(R"(
    func.func @f() {
      %a = "my.source"() : () -> !my.thing
      %b = "my.wrap"(%a) ({
      ^bb0(%t: !my.thing):
        %c = "my.bad"(%t, %a) <{fast}> {note = 1} : (!my.thing, !my.thing) -> !my.thing
        "my.yield"(%c) : (!my.thing) -> ()
      }) : (!my.thing) -> !my.thing
      "my.sink"(%b) : (!my.thing) -> ()
      return
    })",
                 "my.bad");
  EXPECT_EQ(ops(), 2u) << result.program;
  EXPECT_THAT(result.program, Not(testing::ContainsRegex("thing|fast|note")));
}

constexpr StringLiteral kernel = R"(
  // phifuzz: pipeline = cse,gpu.module(canonicalize{top-down=false max-iterations=3}),sccp
  // phifuzz: grid = 4, 2, 1
  // phifuzz: arg0 = [9]
  // phifuzz: arg1 = [5, 6, 77, 8]
  // phifuzz: expect1 = [5, 6, 77, 8]
  module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
      #spirv.vce<v1.3, [Shader, Int8, Int64, Float64], [SPV_KHR_8bit_storage]>,
      #spirv.resource_limits<>>} {
    gpu.module @m {
      gpu.func @k(%unused: memref<4xf64>, %b: memref<4xi8>) kernel attributes {
          spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 2, 1]>} {
        %i = arith.constant 3 : index
        %x = memref.load %b[%i] : memref<4xi8>
        %y = arith.muli %x, %x overflow<nsw> : i8
        memref.store %y, %b[%i] : memref<4xi8>
        gpu.return
      }
    }
  })";

TEST_F(ReducerTest, ShrinksAllThatSurroundsTheProgram) {
  reduceWhile(kernel, [](const Case &candidate, Operation *ir) {
    return isStored(lastOp(ir, "arith.muli")) && lastOp(ir, "memref.load") &&
           StringRef(candidate.program).contains("xi8>") &&
           StringRef(candidate.pipeline).contains("max-iterations") &&
           StringRef(formatCase(candidate)).contains("77");
  });
  EXPECT_EQ(result.pipeline,
            "builtin.module(gpu.module(canonicalize{max-iterations=3}))");
  EXPECT_FALSE(result.inputs.grid);
  ASSERT_EQ(result.inputs.args.size(), 1u);
  EXPECT_THAT(result.inputs.args[0].values, ElementsAre("0", "0", "77"));
  EXPECT_TRUE(result.expectedBuffers.empty());
  EXPECT_THAT(result.program,
              HasSubstr("[Shader, Int8], [SPV_KHR_8bit_storage]"));
  EXPECT_THAT(result.program, HasSubstr("workgroup_size = [1, 1, 1]"));
  EXPECT_THAT(result.program, Not(HasSubstr("nsw")));
}

TEST_F(ReducerTest, KeepsTheProgramWhenOnlyAnExpectationFails) {
  reduceWhile(kernel, [](const Case &candidate, Operation *) {
    return !candidate.expectedBuffers.empty();
  });
  EXPECT_EQ(result.pipeline, "builtin.module()");
  EXPECT_EQ(ops(), 5u);
  EXPECT_THAT(result.inputs.args[1].values, ElementsAre("5", "6", "77", "8"));
}

TEST_F(ReducerTest, KeepsWhatMakesAProgramInvalid) {
  reduceWhile(R"(
    // phifuzz: invalid = arith.addi may not be fast
    func.func @f(%x: i32) {
      %a = arith.muli %x, %x : i32
      %b = arith.addi %a, %x {fast} : i32
      %c = arith.subi %b, %x : i32
      return
    })",
              [](const Case &candidate, Operation *) {
                return !candidate.invalid.empty();
              });
  EXPECT_EQ(ops(), 3u);
  EXPECT_THAT(result.program, HasSubstr("{fast}"));
}

TEST_F(ReducerTest, TakesAPassOutOfItsWrapper) {
  reduceWhile("// phifuzz: pipeline = "
              "builtin.module(composite-fixed-point-pass{pipeline=cse,sccp})\n"
              "func.func @f() { return }",
              [](const Case &candidate, Operation *) {
                return StringRef(candidate.pipeline).contains("sccp");
              });
  EXPECT_EQ(result.pipeline, "builtin.module(sccp)");
}

/// Its verifier does not count the bounds, but every pass relies on them.
TEST_F(ReducerTest, LeavesAParallelLoopItsBounds) {
  reduceWhileHas(R"(func.func @f(%n: index) {
      scf.parallel (%i) = (%n) to (%n) step (%n) {}
      return
    })",
                 "scf.parallel");
  EXPECT_EQ(lastOp(module.get(), "scf.parallel")->getNumOperands(), 3u);
}

TEST_F(ReducerTest, FallsBackOnLines) {
  Case failing;
  failing.program = "one\ntwo {\nthree\nfour }\nfive\n";
  failing.pipeline = "builtin.module(cse,sccp)";
  result = reduce(failing, *context, [](const Case &candidate) {
    StringRef text = candidate.program;
    return text.contains("two") && text.contains("four");
  });
  EXPECT_EQ(result.program, "two {\nfour }\n");
  EXPECT_EQ(result.pipeline, "builtin.module()");
}

} // namespace
