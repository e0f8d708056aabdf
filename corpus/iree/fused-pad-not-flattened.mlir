// A pad that is fused into a reduction leaves a view that cannot be flattened.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-dispatch-creation-enable-fuse-padding-into-linalg-consumer-ops})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-flatten-memref-subspan with /fuse-padding/: skip if tosa.pad|tensor.pad
func.func @main(%arg0: tensor<1x33x33xi32>) -> tensor<1x35x1xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = tosa.const_shape  {values = dense<[0, 0, 2, 0, 0, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %2 = tosa.pad %arg0, %1, %0 : (tensor<1x33x33xi32>, !tosa.shape<6>, tensor<1xi32>) -> tensor<1x35x33xi32>
  %3 = tosa.reduce_max %2 {axis = 2 : i32, nan_mode = IGNORE} : (tensor<1x35x33xi32>) -> tensor<1x35x1xi32>
  return %3 : tensor<1x35x1xi32>
}
