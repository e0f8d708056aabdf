// A data-tiled product that no matrix unit takes cannot be given its layout for gfx942.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942 iree-opt-data-tiling})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-materialize-device-encoding with /data-tiling/: skip if linalg.*|tosa.matmul
func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2x1xi32>, %arg2: tensor<1xi32>) -> tensor<1xi32> {
  %0 = linalg.vecmat ins(%arg0, %arg1 : tensor<2xi32>, tensor<2x1xi32>) outs(%arg2 : tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
