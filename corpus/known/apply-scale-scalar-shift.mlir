// `apply_scale` verifies with a scalar shift beside tensors, and its lowering extends that to a
// tensor.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-arith{include-apply-rescale=true}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in tosa-to-arith by ApplyScale*: remove tosa.apply_scale /tensor<.*, i8\)/
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>, %arg2: i8) {
    %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = SINGLE_ROUND} : (tensor<1xi32>, tensor<1xi32>, i8) -> tensor<1xi32>
    return
  }
}
