// Hoisting a transpose into a constant of i1 makes an attribute whose storage has another size.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-reduce-transposes))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in print|tosa-reduce-transposes: remove tosa.const /xi1>/
// phifuzz: antidote = crash in * with /tosa-reduce-transposes/: remove tosa.const /xi1>/
module {
  func.func @main() -> tensor<2x1x2xf32> {
    %0 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<2x2x1xf32>}> : () -> tensor<2x2x1xf32>
    %1 = "tosa.const"() <{values = dense<[[[true], [false]], [[true], [false]]]> : tensor<2x2x1xi1>}> : () -> tensor<2x2x1xi1>
    %2 = tosa.select %1, %0, %0 : (tensor<2x2x1xi1>, tensor<2x2x1xf32>, tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
    %3 = tosa.transpose %2 {perms = array<i32: 1, 2, 0>} : (tensor<2x2x1xf32>) -> tensor<2x1x2xf32>
    return %3 : tensor<2x1x2xf32>
  }
}
