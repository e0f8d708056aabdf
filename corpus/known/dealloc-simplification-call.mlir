// Simplifying deallocations dies while it asks whether two buffers are one allocation, when one may
// come from a cast.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/210105
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize{bufferize-function-boundaries=true},ownership-based-buffer-deallocation,buffer-deallocation-simplification)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = e8bc11df
// phifuzz: antidote = crash in buffer-deallocation-simplification saying /isSameAllocation/: remove memref.cast
// phifuzz: antidote = crash in buffer-deallocation-simplification by SplitDeallocWhenNotAliasingAnyOther showing bad-memory: remove bufferization.dealloc from(scf.for)
func.func @first(%a: tensor<4xi32>, %b: tensor<8x?xi32>) -> tensor<4xi32> {
  return %a : tensor<4xi32>
}
func.func @main(%m: memref<4xi32>, %n: memref<2xi32>) {
  %a = arith.constant dense<1> : tensor<4xi32>
  %ones = arith.constant dense<1> : tensor<8x4xi32>
  %b = tensor.cast %ones : tensor<8x4xi32> to tensor<8x?xi32>
  %r = call @first(%a, %b) : (tensor<4xi32>, tensor<8x?xi32>) -> tensor<4xi32>
  return
}
