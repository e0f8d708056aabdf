// The lowering of `negate` on i32 reads a zero point that is no constant.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in tosa-to-linalg on tosa.negate: remove tosa.negate
// phifuzz: antidote = invalid-ir in tosa-to-linalg on tosa.negate: remove tosa.negate not from1(tosa.const)
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = tosa.negate %arg0, %0, %arg1 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return
  }
}
