// A quantized product of bytes for Adreno keeps a cast from its emulated vector back to bytes.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=adreno})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in spirv-lower-abi-attrs saying /unrealized_conversion_cast/: skip if func.func /xi(8|16)>/
module {
  func.func @main(%arg0: tensor<1x2x32xi8>, %arg1: tensor<1x32x32xi8>) -> tensor<1x2x32xi32> {
    %0 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = tosa.matmul %arg0, %arg1, %0, %0 : (tensor<1x2x32xi8>, tensor<1x32x32xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x32xi32>
    return %1 : tensor<1x2x32xi32>
  }
}
