// A cast of i32 to bf16 for Ampere gives a `spirv.Bitcast` between types of two widths.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=ampere})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /mismatch in result type bitwidth/: skip if func.func /bf16>/
module {
  func.func @main(%arg0: tensor<1x1xi32>) -> tensor<1x1xbf16> {
    %0 = tosa.cast %arg0 : (tensor<1x1xi32>) -> tensor<1x1xbf16>
    return %0 : tensor<1x1xbf16>
  }
}
