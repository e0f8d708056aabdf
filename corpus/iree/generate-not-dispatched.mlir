// No pass puts a `tensor.generate` into a dispatch.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-stream-conversion saying /tensor.generate/: skip if tensor.generate|tensor.pad
func.func @main() -> tensor<?x?x?xi32> {
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %c2 = arith.constant 2 : index
  %generated = tensor.generate %c1, %c2, %c2 {
  ^bb0(%arg0: index, %arg1: index, %arg2: index):
    tensor.yield %c1_i32 : i32
  } : tensor<?x?x?xi32>
  return %generated : tensor<?x?x?xi32>
}
