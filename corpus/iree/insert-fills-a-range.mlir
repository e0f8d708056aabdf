// A `tensor.insert` of rank 2 or more becomes a fill from its element to the one that is one further in every dimension.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-stream-encode-host-tensors|iree-codegen-materialize-device-encoding|iree-consteval-jit-globals: skip if tensor.insert
// phifuzz: antidote = compile-error in iree-stream-verify-async-access-ranges: skip if tensor.insert
func.func @main(%arg0: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %cst = arith.constant 1.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %inserted = tensor.insert %cst into %arg0[%c0, %c0] : tensor<2x1xf32>
  return %inserted : tensor<2x1xf32>
}
