// Taking the stride out of a gather's subview drops the subview's offset.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` gathers element 0 of the buffer, where the
// source gathers element 1.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-gather-lowering))
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: arg1 = 0
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: id = 6c7022e3
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by RemoveStrideFromGatherSource: veto vector.gather
module {
  func.func @main(%arg0: memref<2xf32>, %arg1: index, %arg2: vector<2xf32>) -> vector<2xf32> {
    %cst = arith.constant dense<true> : vector<2xi1>
    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [2, 1] : memref<2xf32> into memref<2x1xf32>
    %subview = memref.subview %expand_shape[1, 0] [1, 1] [1, 1] : memref<2x1xf32> to memref<1xf32, strided<[1], offset: 1>>
    %cst_0 = arith.constant dense<0> : vector<2xindex>
    %0 = vector.gather %subview[%arg1] [%cst_0], %cst, %arg2 : memref<1xf32, strided<[1], offset: 1>>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
    return %0 : vector<2xf32>
  }
}
