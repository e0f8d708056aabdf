// A `tensor.pad nofold` of no elements becomes a `bufferization.alloc_tensor` on the host, which nothing lowers.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-hal-conversion|iree-stream-* saying /alloc_tensor/: skip if tensor.pad /nofold/
func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %padded = tensor.pad %arg0 nofold low[0] high[0] {
  ^bb0(%arg1: index):
    %c0_i32 = arith.constant 0 : i32
    tensor.yield %c0_i32 : i32
  } : tensor<1xi32> to tensor<1xi32>
  return %padded : tensor<1xi32>
}
