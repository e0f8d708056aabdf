// Each answer here is worked out from the op's definition.

#include "core/CaseFormat.h"
#include "harness/compile/Ir.h"
#include "oracles/refinement/Baseline.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace phifuzz {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Structured : public testing::Test {
protected:
  /// The results of a function, as `[1, 2]; 3`, or why there are none. `body`
  /// may use the constants `%c0` to `%c4`, and `%square`, which is [[1, 2], [3,
  /// 4]].
  std::string run(llvm::StringRef types, llvm::StringRef body) {
    std::string text = ("func.func @main() -> (" + types + ") {\n").str();
    for (char digit : llvm::StringRef("01234"))
      text += std::string("%c") + digit + " = arith.constant " + digit +
              " : index\n";
    text += "%square = arith.constant dense<[[1, 2], [3, 4]]> : "
            "tensor<2x2xi32>\n" +
            body.str() + "}";
    Case testCase = llvm::cantFail(parseCase(text, "test.mlir"));
    Ir source = parseUnverified(testCase.program, *context);
    if (!source || mlir::failed(mlir::verify(source.get())))
      return "invalid";
    auto baseline =
        llvm::cantFail(Baseline::create(testCase, source.get(), {}));
    auto listing = listRun(testCase, source.get(), nullptr, {}, nullptr);
    if (!listing) {
      llvm::consumeError(listing.takeError());
      return "inconclusive: " + baseline->inconclusive().str();
    }
    if (!listing->undefined.empty())
      return "undefined: " + listing->undefined;
    std::vector<llvm::StringRef> values;
    for (llvm::StringRef line : listing->lines)
      values.push_back(line.split(" = ").second);
    return llvm::join(values, "; ");
  }

  std::unique_ptr<mlir::MLIRContext> context = createContext();
};

TEST_F(Structured, AffineDivisionsRoundNegativeNumbersAsDefined) {
  EXPECT_EQ(run("index, index, index, index, index", R"(
    %x = arith.constant -7 : index
    %f = affine.apply affine_map<(x) -> (x floordiv 2)>(%x)
    %c = affine.apply affine_map<(x) -> (x ceildiv 2)>(%x)
    %m = affine.apply affine_map<(x)[s] -> (x mod s)>(%x)[%c3]
    %lo = affine.min affine_map<(x)[s] -> (s, x * 2, 0)>(%x)[%c3]
    %hi = affine.max affine_map<(x)[s] -> (s, 1 - x)>(%x)[%c3]
    return %f, %c, %m, %lo, %hi : index, index, index, index, index)"),
            "-4; -3; 2; -14; 8");
}

TEST_F(Structured, AffineOpsOutsideTheirDomainDecideNothing) {
  for (const char *op : {
           "%r = affine.apply affine_map<(x) -> (x * 2)>(%big)",
           "%r = affine.apply affine_map<()[x, s] -> (x mod s)>()[%c1, %c0]",
           "%r = affine.linearize_index disjoint [%c1, %c3] by (3) : index",
           "%r, %s = affine.delinearize_index %c4 into (2, 2) : index, index",
       })
    EXPECT_THAT(run("index", std::string("%big = arith.constant "
                                         "0x4000000000000000 : index\n") +
                                 op + "\nreturn %r : index"),
                StartsWith("inconclusive"))
        << op;
}

TEST_F(Structured, IndicesAreDelinearizedAndLinearized) {
  EXPECT_EQ(run("index, index, index, index", R"(
    %x = arith.constant -5 : index
    %d:3 = affine.delinearize_index %x into (%c2, 3) : index, index, index
    %l = affine.linearize_index [%c1, %c4, %c2] by (2, %c3, 5) : index
    return %d#0, %d#1, %d#2, %l : index, index, index, index)"),
            "-1; 0; 1; 37");
}

TEST_F(Structured, AffineForTakesTheTightestBoundsAndCarriesValues) {
  // The variable is 2, 5 and 8; the reversed loop never runs.
  EXPECT_EQ(run("index, index", R"(
    %r = affine.for %i = max affine_map<()[s] -> (0, s)>()[%c2]
        to min affine_map<()[s] -> (20, s * 3)>()[%c3] step 3
        iter_args(%sum = %c1) -> index {
      %next = arith.addi %sum, %i : index
      affine.yield %next : index
    }
    %z = affine.for %i = 3 to 1 iter_args(%x = %c4) -> index {
      affine.yield %i : index
    }
    return %r, %z : index, index)"),
            "16; 4");
}

TEST_F(Structured, AffineIfNeedsEveryConstraint) {
  EXPECT_EQ(run("memref<6xindex>", R"(
    %m = memref.alloc() : memref<6xindex>
    affine.for %i = 0 to 6 {
      %x = affine.if affine_set<(i) : (i mod 2 == 0, i - 2 >= 0)>(%i) -> index {
        affine.yield %i : index
      } else {
        affine.yield %c0 : index
      }
      affine.store %x, %m[5 - %i] : memref<6xindex>
    }
    return %m : memref<6xindex>)"),
            "[0, 4, 0, 2, 0, 0]");
}

TEST_F(Structured, AffineParallelReducesFromTheIdentity) {
  EXPECT_EQ(run("i32, i32, i32, i32", R"(
    %r:2 = affine.parallel (%i, %j) = (1, 0) to (min(3, symbol(%c4)), 4)
        step (1, 2) reduce ("addi", "muli") -> (i32, i32) {
      %s = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
      %x = arith.index_cast %s : index to i32
      affine.yield %x, %x : i32, i32
    }
    %e:2 = affine.parallel (%i) = (2) to (2) reduce ("andi", "muli")
        -> (i32, i32) {
      affine.yield %r#0, %r#0 : i32, i32
    }
    return %r#0, %r#1, %e#0, %e#1 : i32, i32, i32, i32)"),
            "10; 24; -1; 1");
}

TEST_F(Structured, ParallelIterationsThatConflictAreUndefined) {
  EXPECT_THAT(run("", R"(
    %m = memref.alloc() : memref<2xindex>
    affine.parallel (%i) = (0) to (4) {
      affine.store %i, %m[%i floordiv 2] : memref<2xindex>
    }
    return)"),
              StartsWith("undefined"));
  // A transposition in place.
  EXPECT_THAT(run("", R"(
    %m = memref.alloc() : memref<2x2xi32>
    bufferization.materialize_in_destination %square in writable %m
        : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
    linalg.transpose ins(%m : memref<2x2xi32>) outs(%m : memref<2x2xi32>)
        permutation = [1, 0]
    return)"),
              StartsWith("undefined"));
}

TEST_F(Structured, VectorAccessesAndTransfersMoveSeveralElements) {
  EXPECT_EQ(run("memref<2x3xi32>", R"(
    %a = bufferization.to_buffer %square : tensor<2x2xi32> to memref<2x2xi32>
    %m = memref.alloc() : memref<2x3xi32>
    %tag = memref.alloc() : memref<1xi32>
    %v = affine.vector_load %a[0, 0] : memref<2x2xi32>, vector<2x2xi32>
    affine.dma_start %a[0, 0], %m[0, 0], %tag[0], %c4
        : memref<2x2xi32>, memref<2x3xi32>, memref<1xi32>
    affine.dma_wait %tag[0], %c4 : memref<1xi32>
    affine.vector_store %v, %m[0, 1] : memref<2x3xi32>, vector<2x2xi32>
    return %m : memref<2x3xi32>)"),
            "[1, 1, 2, 4, 3, 4]");
}

TEST_F(Structured, NamedOpsAccumulateAndLeaveTheirDestination) {
  EXPECT_EQ(run("tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>", R"(
    %p = linalg.matmul ins(%square, %square : tensor<2x2xi32>, tensor<2x2xi32>)
        outs(%square : tensor<2x2xi32>) -> tensor<2x2xi32>
    %signal = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
    %filter = arith.constant dense<[10, 1]> : tensor<2xi32>
    %c = linalg.conv_1d ins(%signal, %filter : tensor<3xi32>, tensor<2xi32>)
        outs(%filter : tensor<2xi32>) -> tensor<2xi32>
    return %p, %square, %c : tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>)"),
            "[8, 12, 18, 26]; [1, 2, 3, 4]; [22, 24]");
}

TEST_F(Structured, GenericFollowsItsMapsAndKnowsItsIndices) {
  EXPECT_EQ(run("tensor<2x2xi32>, tensor<2xi32>", R"(
    %ten = arith.constant 10 : i32
    %empty = tensor.empty() : tensor<2x2xi32>
    %zeros = arith.constant dense<0> : tensor<2xi32>
    %r:2 = linalg.generic {
        indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>,
                         affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>],
        iterator_types = ["parallel", "reduction"]}
        ins(%ten, %square : i32, tensor<2x2xi32>)
        outs(%empty, %zeros : tensor<2x2xi32>, tensor<2xi32>) {
    ^bb0(%scale: i32, %x: i32, %unused: i32, %sum: i32):
      %j = linalg.index 1 : index
      %column = arith.index_cast %j : index to i32
      %scaled = arith.muli %x, %scale : i32
      %tagged = arith.addi %scaled, %column : i32
      %next = arith.addi %sum, %x : i32
      linalg.yield %tagged, %next : i32, i32
    } -> (tensor<2x2xi32>, tensor<2xi32>)
    return %r#0, %r#1 : tensor<2x2xi32>, tensor<2xi32>)"),
            "[10, 30, 21, 41]; [3, 7]");
}

TEST_F(Structured, ReduceAndBroadcastNameTheirDimensions) {
  EXPECT_EQ(run("tensor<2x3xi32>", R"(
    %one = arith.constant 1 : i32
    %empty = tensor.empty() : tensor<2xi32>
    %ones = linalg.fill ins(%one : i32) outs(%empty : tensor<2xi32>)
        -> tensor<2xi32>
    %r = linalg.reduce { arith.muli } ins(%square : tensor<2x2xi32>)
        outs(%ones : tensor<2xi32>) dimensions = [0]
    %wide = tensor.empty() : tensor<2x3xi32>
    %b = linalg.broadcast ins(%r : tensor<2xi32>) outs(%wide : tensor<2x3xi32>)
        dimensions = [1]
    return %b : tensor<2x3xi32>)"),
            "[3, 3, 3, 8, 8, 8]");
}

TEST_F(Structured, ShapesThatDisagreeAtRunTimeAreUndefined) {
  EXPECT_THAT(run("", R"(
    %a = tensor.empty(%c2) : tensor<?xi32>
    %b = tensor.empty(%c3) : tensor<?xi32>
    %r = linalg.copy ins(%b : tensor<?xi32>) outs(%a : tensor<?xi32>)
        -> tensor<?xi32>
    return)"),
              HasSubstr("shapes that do not match"));
  EXPECT_THAT(run("", R"(
    %a = tensor.empty(%c2) : tensor<?xi32>
    %b = tensor.cast %a : tensor<?xi32> to tensor<3xi32>
    return)"),
              HasSubstr("shapes that do not match"));
}

TEST_F(Structured, PackTilesPadsAndPermutes) {
  EXPECT_EQ(run("tensor<2x2x2xi32>, tensor<2x3xi32>", R"(
    %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %pad = arith.constant 9 : i32
    %empty = tensor.empty() : tensor<2x2x2xi32>
    %p = linalg.pack %x padding_value(%pad : i32) outer_dims_perm = [1, 0]
        inner_dims_pos = [1] inner_tiles = [2] into %empty
        : tensor<2x3xi32> -> tensor<2x2x2xi32>
    %plain = tensor.empty() : tensor<2x3xi32>
    %u = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %plain
        : tensor<2x2x2xi32> -> tensor<2x3xi32>
    return %p, %u : tensor<2x2x2xi32>, tensor<2x3xi32>)"),
            "[1, 2, 4, 5, 3, 9, 6, 9]; [1, 2, 4, 3, 9, 6]");
}

TEST_F(Structured, AnEmptyTensorHoldsNoValues) {
  EXPECT_EQ(run("tensor<2xindex>", R"(
    %empty = tensor.empty() : tensor<2xindex>
    %r = tensor.insert %c3 into %empty[%c1] : tensor<2xindex>
    return %r : tensor<2xindex>)"),
            "[undefined, 3]");
}

TEST_F(Structured, SlicesAreValues) {
  EXPECT_EQ(run("tensor<2x2xi32>, tensor<2xi32>, tensor<4xi32>", R"(
    %column = tensor.extract_slice %square[0, %c1] [2, 1] [1, 1]
        : tensor<2x2xi32> to tensor<2xi32>
    %r = tensor.insert_slice %column into %square[0, 0] [1, 2] [1, 1]
        : tensor<2xi32> into tensor<2x2xi32>
    %joined = tensor.concat dim(0) %column, %column
        : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
    return %r, %column, %joined
        : tensor<2x2xi32>, tensor<2xi32>, tensor<4xi32>)"),
            "[2, 4, 3, 4]; [2, 4]; [2, 4, 2, 4]");
}

TEST_F(Structured, PadAndGenerateSeePositionsInTheResult) {
  EXPECT_EQ(run("tensor<?xindex>, index", R"(
    %x = tensor.generate %c2 {
    ^bb0(%i: index):
      %y = affine.apply affine_map<(i) -> (i + 10)>(%i)
      tensor.yield %y : index
    } : tensor<?xindex>
    %p = tensor.pad %x low[%c1] high[2] {
    ^bb0(%i: index):
      tensor.yield %i : index
    } : tensor<?xindex> to tensor<?xindex>
    %size = tensor.dim %p, %c0 : tensor<?xindex>
    return %p, %size : tensor<?xindex>, index)"),
            "[0, 10, 11, 3, 4]; 5");
}

TEST_F(Structured, ReshapesKeepTheRowMajorOrderOfASlice) {
  EXPECT_EQ(run("tensor<4xi32>, i32, i32", R"(
    %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %s = tensor.extract_slice %x[0, 0] [2, 2] [1, 2]
        : tensor<2x3xi32> to tensor<2x2xi32>
    %flat = tensor.collapse_shape %s [[0, 1]]
        : tensor<2x2xi32> into tensor<4xi32>
    %e = tensor.expand_shape %flat [[0, 1]] output_shape [2, 2]
        : tensor<4xi32> into tensor<2x2xi32>
    %a = tensor.extract %e[%c1, %c0] : tensor<2x2xi32>
    %shape = tensor.from_elements %c3, %c2 : tensor<2xindex>
    %r = tensor.reshape %x(%shape)
        : (tensor<2x3xi32>, tensor<2xindex>) -> tensor<?x?xi32>
    %b = tensor.extract %r[%c1, %c0] : tensor<?x?xi32>
    return %flat, %a, %b : tensor<4xi32>, i32, i32)"),
            "[1, 3, 4, 6]; 4; 3");
}

TEST_F(Structured, GatherAndScatterMoveSlices) {
  auto withRows = [this](const std::string &rows) {
    return run("tensor<2x1x2xi32>, tensor<2x2xi32>",
               "%rows = arith.constant dense<" + rows + R"(> : tensor<2x1xi32>
      %g = tensor.gather %square[%rows] gather_dims([0])
          : (tensor<2x2xi32>, tensor<2x1xi32>) -> tensor<2x1x2xi32>
      %s = tensor.scatter %square into %square[%rows] scatter_dims([1]) unique
          : (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x1xi32>)
          -> tensor<2x2xi32>
      return %g, %s : tensor<2x1x2xi32>, tensor<2x2xi32>)");
  };
  EXPECT_EQ(withRows("[[1], [0]]"), "[3, 4, 1, 2]; [3, 1, 4, 2]");
  EXPECT_THAT(withRows("[[1], [1]]"), HasSubstr("not unique"));
}

TEST_F(Structured, AWritableBufferLosesItsContents) {
  EXPECT_EQ(run("tensor<1xindex>, memref<1xindex>", R"(
    %m = memref.alloc() : memref<1xindex>
    memref.store %c3, %m[%c0] : memref<1xindex>
    %t = bufferization.to_tensor %m restrict writable
        : memref<1xindex> to tensor<1xindex>
    return %t, %m : tensor<1xindex>, memref<1xindex>)"),
            "[3]; [undecided]");
}

TEST_F(Structured, AWriteBehindATensorHasNoOneMeaning) {
  EXPECT_THAT(run("tensor<1xindex>", R"(
    %m = memref.alloc() : memref<1xindex>
    %t = bufferization.to_tensor %m restrict
        : memref<1xindex> to tensor<1xindex>
    memref.store %c3, %m[%c0] : memref<1xindex>
    return %t : tensor<1xindex>)"),
              StartsWith("inconclusive"));
}

TEST_F(Structured, DeallocFreesOnceAndSparesWhatIsRetained) {
  auto thenRead = [this](const std::string &buffer) {
    return run("i1", R"(
      %yes = arith.constant true
      %a = memref.alloc() : memref<i32>
      %b = memref.alloc() : memref<i32>
      %owns = bufferization.dealloc
          (%a, %a, %b : memref<i32>, memref<i32>, memref<i32>)
          if (%yes, %yes, %yes) retain (%b : memref<i32>)
      %x = memref.load )" +
                         buffer + "[] : memref<i32>\nreturn %owns : i1");
  };
  EXPECT_THAT(thenRead("%b"), testing::AnyOf("true", "1"));
  EXPECT_THAT(thenRead("%a"), StartsWith("undefined"));
}

} // namespace
} // namespace phifuzz
