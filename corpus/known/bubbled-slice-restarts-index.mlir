// A slice is moved above a linalg op that reads `linalg.index`, whose loops then start from zero.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` fills a slice of one row as row 0, where the
// source takes row 1.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-transform-patterns{test-bubble-up-extract-slice-op-pattern}))
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = 1
// phifuzz: arg2 = 0
// phifuzz: arg3 = 0
// phifuzz: finds = wrong-result
// phifuzz: id = f7e171fb
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by BubbleUpExtractSliceOpPattern: veto tensor.extract_slice from0(linalg.* holds(linalg.index))
module {
  func.func @main(%arg0: f64, %arg1: f64, %arg2: i32, %arg3: index, %arg4: tensor<2x?xf32>) -> tensor<1x2xf32> {
    %0 = linalg.fill_rng_2d ins(%arg0, %arg1, %arg2 : f64, f64, i32) outs(%arg4 : tensor<2x?xf32>) -> tensor<2x?xf32>
    %extracted_slice = tensor.extract_slice %0[1, %arg3] [1, 2] [1, 1] : tensor<2x?xf32> to tensor<1x2xf32>
    return %extracted_slice : tensor<1x2xf32>
  }
}
