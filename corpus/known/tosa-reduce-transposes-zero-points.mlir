// Moving a transpose through `negate` transposes its zero points too.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-reduce-transposes))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in tosa-reduce-transposes: remove tosa.negate|tosa.rescale
module {
  func.func @main(%arg0: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
    %0 = tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = tosa.negate %0, %1, %1 : (tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
    %3 = tosa.transpose %2 {perms = array<i32: 1, 2, 0>} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    return %3 : tensor<1x1x1xf32>
  }
}
