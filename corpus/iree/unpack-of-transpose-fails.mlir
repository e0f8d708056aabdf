// Fusion preprocessing fails without a diagnostic on an unpack of a transpose with dynamic extents.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 2, 1]
// phifuzz: shape1 = [1, 2, 1, 1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-dispatch-creation-fusion-preprocessing: skip if linalg.unpack
func.func @main(%arg0: tensor<1x2x?xf32>, %arg1: tensor<?x2x1x1xf32>) -> tensor<1x2x?xf32> {
  %c2 = arith.constant 2 : index
  %dim = tensor.dim %arg0, %c2 : tensor<1x2x?xf32>
  %0 = tensor.empty(%dim) : tensor<1x2x?x1xf32>
  %transposed = linalg.transpose ins(%arg1 : tensor<?x2x1x1xf32>) outs(%0 : tensor<1x2x?x1xf32>) permutation = [3, 1, 0, 2]
  %unpack = linalg.unpack %transposed inner_dims_pos = [1] inner_tiles = [1] into %arg0 : tensor<1x2x?x1xf32> -> tensor<1x2x?xf32>
  return %unpack : tensor<1x2x?xf32>
}
