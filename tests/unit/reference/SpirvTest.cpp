// What is particular to the spirv dialect. The meaning of each instruction is
// tested with the decoder of binaries, which shares it.

#include "core/CaseFormat.h"
#include "harness/compile/Ir.h"
#include "oracles/reference/Reference.h"
#include "oracles/refinement/Baseline.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/Verifier.h"
#include "gmock/gmock.h"

using testing::HasSubstr;

namespace phifuzz {
namespace {

class SpirvDialect : public testing::Test {
protected:
  /// The first buffer after a run, or why there is none.
  std::string run(const std::string &program) {
    Case testCase = llvm::cantFail(parseCase(program, "test.mlir"));
    Ir ir = parseUnverified(program, *context);
    if (!ir || mlir::failed(mlir::verify(ir.get())))
      return "invalid";
    llvm::Expected<RunListing> listing =
        listRun(testCase, ir.get(), nullptr, {}, nullptr);
    if (!listing)
      return llvm::toString(listing.takeError());
    return listing->undefined.empty() ? listing->lines.at(0)
                                      : listing->undefined;
  }

  /// Runs `body` with the two words of a buffer as `%a` and `%b`, and stores
  /// its
  /// `%r` over the first.
  std::string runBody(const std::string &input, const std::string &body,
                      const std::string &declarations = "") {
    return run("// phifuzz: arg0 = " + input + R"(
      !buffer = !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32, stride=4> [0])>, StorageBuffer>
      !word = !spirv.ptr<i32, StorageBuffer>
      spirv.module Logical GLSL450 {
        spirv.GlobalVariable @buffer bind(0, 0) : !buffer
    )" + declarations +
               R"(
        spirv.func @main() "None" {
          %c0 = spirv.Constant 0 : i32
          %c1 = spirv.Constant 1 : i32
          %buffer = spirv.mlir.addressof @buffer : !buffer
          %pa = spirv.AccessChain %buffer[%c0, %c0] : !buffer, i32, i32 -> !word
          %pb = spirv.AccessChain %buffer[%c0, %c1] : !buffer, i32, i32 -> !word
          %a = spirv.Load "StorageBuffer" %pa : i32
          %b = spirv.Load "StorageBuffer" %pb : i32
    )" + body + R"(
          spirv.Store "StorageBuffer" %pa, %r : i32
          spirv.Return
        }
        spirv.EntryPoint "GLCompute" @main
        spirv.ExecutionMode @main "LocalSize", 1, 1, 1
      })");
  }

  std::unique_ptr<mlir::MLIRContext> context = createContext();
};

TEST_F(SpirvDialect, EveryRowNamesARealOp) {
  context->getOrLoadDialect("spirv");
  unsigned count = 0;
  const llvm::StringRef ofLaterReleases[] = {"spirv.GL.NMin", "spirv.GL.NMax"};
  for (llvm::StringRef name : reference::interpretedOps())
    if (name.starts_with("spirv.") &&
        !llvm::is_contained(ofLaterReleases, name)) {
      EXPECT_TRUE(context->isOperationRegistered(name)) << name.str();
      ++count;
    }
  EXPECT_GE(count, 200U);
}

TEST_F(SpirvDialect, ALoopYieldsItsValues) {
  std::string sumBelow = R"(
    %r = spirv.mlir.loop -> i32 {
      spirv.Branch ^header(%c0, %b : i32, i32)
    ^header(%i: i32, %sum: i32):
      %more = spirv.SLessThan %i, %a : i32
      spirv.BranchConditional %more, ^next, ^merge(%sum : i32)
    ^next:
      %j = spirv.IAdd %i, %c1 : i32
      %added = spirv.IAdd %sum, %i : i32
      spirv.Branch ^header(%j, %added : i32, i32)
    ^merge(%last: i32):
      spirv.mlir.merge %last : i32
    })";
  EXPECT_EQ(runBody("[0, 100]", sumBelow), "arg0 = [100, 100]");
  EXPECT_EQ(runBody("[5, 100]", sumBelow), "arg0 = [110, 100]");
}

TEST_F(SpirvDialect, TwoEdgesToOneBlockCarryTheirOwnArguments) {
  std::string smaller = R"(
    %less = spirv.SLessThan %a, %b : i32
    %r = spirv.mlir.selection -> i32 {
      spirv.BranchConditional %less, ^merge(%a : i32), ^merge(%b : i32)
    ^merge(%v: i32):
      spirv.mlir.merge %v : i32
    })";
  EXPECT_EQ(runBody("[3, 4]", smaller), "arg0 = [3, 4]");
  EXPECT_EQ(runBody("[5, 4]", smaller), "arg0 = [4, 4]");
}

TEST_F(SpirvDialect, ASwitchMayReturnEarly) {
  std::string choose = R"(
    %r = spirv.mlir.selection -> i32 {
      spirv.Switch %a : i32, [default: ^merge(%c0 : i32), -1: ^merge(%b : i32), 7: ^leave]
    ^leave:
      spirv.Return
    ^merge(%v: i32):
      spirv.mlir.merge %v : i32
    })";
  EXPECT_EQ(runBody("[-1, 9]", choose), "arg0 = [9, 9]");
  EXPECT_EQ(runBody("[7, 9]", choose), "arg0 = [7, 9]");
  EXPECT_EQ(runBody("[8, 9]", choose), "arg0 = [0, 9]");
}

TEST_F(SpirvDialect, AttributesAreLiteralsAndDecorations) {
  EXPECT_EQ(runBody("[1, 2]", R"(
    %table = spirv.Constant [dense<[3, 4]> : vector<2xi32>, dense<5> : vector<2xi32>] : !spirv.array<2 x vector<2xi32>>
    %row = spirv.CompositeExtract %table[0 : i32] : !spirv.array<2 x vector<2xi32>>
    %both = spirv.CompositeConstruct %a, %b : (i32, i32) -> vector<2xi32>
    %mixed = spirv.VectorShuffle [0xffffffff : i32, 3 : i32] %both, %row : vector<2xi32>, vector<2xi32> -> vector<2xi32>
    %r = spirv.CompositeExtract %mixed[1 : i32] : vector<2xi32>)"),
            "arg0 = [4, 2]");
  EXPECT_EQ(runBody("[6, 2]", "%r = spirv.GroupNonUniformIMul <Subgroup> "
                              "<ExclusiveScan> %a : i32 -> i32"),
            "arg0 = [1, 2]");
  EXPECT_EQ(
      runBody("[-1, 1]", "%r = spirv.IAdd %a, %b {no_unsigned_wrap} : i32"),
      "arg0 = [undefined, 1]");
}

TEST_F(SpirvDialect, SpecializationConstantsReachOperationsAndInitializers) {
  std::string declarations = R"(
    spirv.SpecConstant @s spec_id(3) = 10 : i32
    spirv.SpecConstant @t = 7 : i32
    spirv.SpecConstantComposite @both (@t, @s) : vector<2xi32>
    spirv.GlobalVariable @start initializer(@s) : !spirv.ptr<i32, Private>)";
  std::string body = R"(
    %both = spirv.mlir.referenceof @both : vector<2xi32>
    %s = spirv.CompositeExtract %both[1 : i32] : vector<2xi32>
    %t = spirv.mlir.referenceof @t : i32
    %twice = spirv.SpecConstantOperation wraps "spirv.IAdd"(%t, %t) : (i32, i32) -> i32
    %start = spirv.mlir.addressof @start : !spirv.ptr<i32, Private>
    %again = spirv.Load "Private" %start : i32
    %square = spirv.IMul %s, %again : i32
    %r = spirv.IAdd %square, %twice : i32)";
  EXPECT_EQ(runBody("[0, 0]", body, declarations), "arg0 = [114, 0]");
  EXPECT_EQ(runBody("[0, 0]\n// phifuzz: spec3 = 2", body, declarations),
            "arg0 = [18, 0]");
}

TEST_F(SpirvDialect, ArgumentsOfAKernelAreItsBuffers) {
  EXPECT_EQ(run(R"(
    // phifuzz: arg0 = [0, 0, 0]
    // phifuzz: arg1 = [9]
    !buffer = !spirv.ptr<!spirv.struct<(!spirv.array<3 x i32, stride=4> [0])>, StorageBuffer>
    spirv.module Logical GLSL450 {
      spirv.GlobalVariable @id built_in("LocalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
      spirv.func @main(%n: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>},
                       %out: !buffer {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}) "None"
          attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 2, 1]>} {
        %c0 = spirv.Constant 0 : i32
        %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
        %xyz = spirv.Load "Input" %id : vector<3xi32>
        %y = spirv.CompositeExtract %xyz[1 : i32] : vector<3xi32>
        %place = spirv.AccessChain %out[%c0, %y] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
        spirv.Store "StorageBuffer" %place, %n : i32
        spirv.Return
      }
    })"),
            "arg0 = [9, 9, 0]");
}

TEST_F(SpirvDialect, ItsOpsRunAmongOthersHalfwayThroughALowering) {
  EXPECT_EQ(run(R"(
    // phifuzz: arg0 = [-7, 0]
    module attributes {gpu.container_module} {
      gpu.module @kernels {
        spirv.func @magnitude(%x: i32) -> i32 "None" {
          %r = spirv.GL.SAbs %x : i32
          spirv.ReturnValue %r : i32
        }
        gpu.func @main(%buffer: memref<2xi32>) kernel {
          %c0 = arith.constant 0 : index
          %c1 = spirv.Constant 1 : i32
          %i = builtin.unrealized_conversion_cast %c1 : i32 to index
          %x = memref.load %buffer[%c0] : memref<2xi32>
          %r = spirv.FunctionCall @magnitude(%x) : (i32) -> i32
          memref.store %r, %buffer[%i] : memref<2xi32>
          gpu.return
        }
      }
    })"),
            "arg0 = [-7, 7]");
}

TEST_F(SpirvDialect, SaysWhatItLacks) {
  EXPECT_THAT(runBody("[0, 0]", R"(
    %ballot = spirv.Constant dense<1> : vector<4xi32>
    %r = spirv.GroupNonUniformBallotFindLSB <Subgroup> %ballot : vector<4xi32>, i32
  )"),
              HasSubstr("lacks spirv.GroupNonUniformBallotFindLSB"));
}

} // namespace
} // namespace phifuzz
