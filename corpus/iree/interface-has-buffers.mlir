// An entry point lists its storage buffers, which a binary before SPIR-V 1.4 must not.
// Area: iree
// Origin: campaign
// Confirmed: spirv-val refuses the binary that iree-compile writes.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=rdna3})
// phifuzz: entry = @main
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 3.14
// phifuzz: antidote = invalid-spirv in iree-compile saying /OpEntryPoint interfaces/: skip if func.func
func.func @main(%arg0: tensor<2xf32>) -> tensor<1xf32> {
  %0 = tosa.reduce_product %arg0 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
