// A slice is folded into the linalg.unpack before it although it cuts off more than padding, and the
// packed tensor then no longer fits the result.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/181840
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 54055e64
// phifuzz: antidote = invalid-ir|crash in * on linalg.unpack: remove tensor.extract_slice from0(linalg.unpack)
module {
  func.func @main(%arg0: memref<5x1x1x1xi32>) {
    %cst = arith.constant dense<1> : tensor<1x7x1xi32>
    %cst_0 = arith.constant dense<1> : tensor<5x1x1x1xi32>
    %0 = tensor.empty() : tensor<1x7x1x1xi32>
    %unpack = linalg.unpack %0 inner_dims_pos = [2] inner_tiles = [1] into %cst : tensor<1x7x1x1xi32> -> tensor<1x7x1xi32>
    %extracted_slice = tensor.extract_slice %unpack[0, 0, 0] [1, 5, 1] [1, 1, 1] : tensor<1x7x1xi32> to tensor<1x5x1xi32>
    %pack = linalg.pack %extracted_slice outer_dims_perm = [1, 0, 2] inner_dims_pos = [2] inner_tiles = [1] into %cst_0 : tensor<1x5x1xi32> -> tensor<5x1x1x1xi32>
    bufferization.materialize_in_destination %pack in writable %arg0 : (tensor<5x1x1x1xi32>, memref<5x1x1x1xi32>) -> ()
    return
  }
}
