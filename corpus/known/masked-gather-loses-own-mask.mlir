// The lowering of `vector.mask` around a gather drops the gather's own mask and pass-through value.
// Area: other
// Origin: campaign
// Confirmed: The output gathers under the outer mask alone, with zeros to pass through.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(lower-vector-mask))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 0
// phifuzz: arg2 = 1
// phifuzz: arg3 = 1
// phifuzz: arg4 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by MaskedGatherOpPattern: veto vector.mask
module {
  func.func @main(%arg0: memref<4x4x4xi32>, %arg1: index, %arg2: vector<1x1xi32>, %arg3: vector<1x1xi1>, %arg4: vector<1x1xindex>) -> vector<1x1xi32> {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1, 2]] : memref<4x4x4xi32> into memref<64xi32>
    %cst = arith.constant dense<false> : vector<1x1xi1>
    %0 = vector.mask %arg3 { vector.gather %collapse_shape[%arg1] [%arg4], %cst, %arg2 : memref<64xi32>, vector<1x1xindex>, vector<1x1xi1>, vector<1x1xi32> into vector<1x1xi32> } : vector<1x1xi1> -> vector<1x1xi32>
    return %0 : vector<1x1xi32>
  }
}
