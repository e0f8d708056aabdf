// An `arith.sitofp` of i1 is not converted.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /'arith.sitofp'/: skip if linalg.*|arith.sitofp /i1[>,)]/
module {
  func.func @main(%arg0: tensor<1x1xi1>) -> tensor<1x1xf32> {
    %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
    %0 = linalg.copy {cast = #linalg.type_fn<cast_signed>} ins(%arg0 : tensor<1x1xi1>) outs(%cst : tensor<1x1xf32>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
