// A product whose output is also its input cannot be bufferized for a GPU.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-iree-comprehensive-bufferize saying /failed to bufferize/: skip if linalg.* repeats
func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2x2xf32>) -> tensor<2xf32> {
  %0 = linalg.vecmat ins(%arg0, %arg1 : tensor<2xf32>, tensor<2x2xf32>) outs(%arg0 : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
