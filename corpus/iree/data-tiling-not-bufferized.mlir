// With data tiling on a target that has no layouts, an op on encoded tensors is left for bufferization.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda iree-opt-data-tiling})
// phifuzz: entry = @main
// phifuzz: shape1 = [5, 5, 1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-iree-comprehensive-bufferize with /data-tiling/ saying /failed to bufferize/: skip if func.func
func.func @main(%arg0: tensor<5x1x1xi32>, %arg1: tensor<5x?x1xi32>, %arg2: tensor<5x?x1xi32>) -> tensor<5x?x1xi32> {
  %0 = linalg.batch_matmul ins(%arg2, %arg0 : tensor<5x?x1xi32>, tensor<5x1x1xi32>) outs(%arg1 : tensor<5x?x1xi32>) -> tensor<5x?x1xi32>
  return %0 : tensor<5x?x1xi32>
}
