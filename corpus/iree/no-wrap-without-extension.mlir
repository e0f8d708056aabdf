// A binary of SPIR-V 1.0 has `NoSignedWrap` decorations, and does not declare their extension.
// Area: iree
// Origin: campaign
// Confirmed: spirv-val refuses the binary that iree-compile writes.
// Upstream: https://github.com/iree-org/iree/issues/24724
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=ampere})
// phifuzz: entry = @main
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 3.14
// phifuzz: antidote = invalid-spirv in iree-compile saying /No(Uns|S)ignedWrap/: skip if func.func
func.func @main(%arg0: tensor<1x2x2xf32>) -> tensor<1x2x1xf32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, 2, 1] [1, 1, 2] : tensor<1x2x2xf32> to tensor<1x2x1xf32>
  return %extracted_slice : tensor<1x2x1xf32>
}
