#include "harness/compile/TestPasses.h"

// MLIR installs no header for these.
namespace mlir {
void registerTestAffineLoopUnswitchingPass();
void registerTestDecomposeAffineOpPass();
void registerTestGpuLoweringPasses();
namespace test {
void registerCommutativityUtils();
void registerTestComposeSubView();
void registerTestDataLayoutPropagation();
void registerTestEmulateNarrowTypePass();
void registerTestLinalgDecomposeOps();
void registerTestLinalgDropUnitDims();
void registerTestLinalgElementwiseFusion();
void registerTestLinalgRankReduceContractionOps();
void registerTestLinalgTransforms();
void registerTestLoopUnrollingPass();
void registerTestMathAlgebraicSimplificationPass();
void registerTestMathPolynomialApproximationPass();
void registerTestMultiBuffering();
void registerTestNVGPULowerings();
void registerTestPadFusion();
void registerTestParallelLoopUnrollingPass();
void registerTestSCFUpliftWhileToFor();
void registerTestSCFWrapInZeroTripCheckPasses();
void registerTestSPIRVVectorUnrolling();
void registerTestSingleFold();
void registerTestTensorTransforms();
void registerTestVectorLowerings();
} // namespace test
} // namespace mlir

void phifuzz::registerTestPasses() {
#ifdef PHIFUZZ_HAS_TEST_PASSES
  mlir::registerTestAffineLoopUnswitchingPass();
  mlir::registerTestDecomposeAffineOpPass();
  mlir::registerTestGpuLoweringPasses();
  mlir::test::registerCommutativityUtils();
  mlir::test::registerTestComposeSubView();
  mlir::test::registerTestDataLayoutPropagation();
  mlir::test::registerTestEmulateNarrowTypePass();
  mlir::test::registerTestLinalgDecomposeOps();
  mlir::test::registerTestLinalgDropUnitDims();
  mlir::test::registerTestLinalgElementwiseFusion();
  mlir::test::registerTestLinalgRankReduceContractionOps();
  mlir::test::registerTestLinalgTransforms();
  mlir::test::registerTestLoopUnrollingPass();
  mlir::test::registerTestMathAlgebraicSimplificationPass();
  mlir::test::registerTestMathPolynomialApproximationPass();
  mlir::test::registerTestMultiBuffering();
  mlir::test::registerTestNVGPULowerings();
  mlir::test::registerTestPadFusion();
  mlir::test::registerTestParallelLoopUnrollingPass();
  mlir::test::registerTestSCFUpliftWhileToFor();
  mlir::test::registerTestSCFWrapInZeroTripCheckPasses();
  mlir::test::registerTestSPIRVVectorUnrolling();
  mlir::test::registerTestSingleFold();
  mlir::test::registerTestTensorTransforms();
  mlir::test::registerTestVectorLowerings();
#endif
}
