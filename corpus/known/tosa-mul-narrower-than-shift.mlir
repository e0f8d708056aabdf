// The lowering of `mul` to a narrow result yields a value of another width than its result's.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in tosa-to-linalg on tosa.mul: remove tosa.mul /-> .*i(1|2|4|8|16)>/
module {
  func.func @main(%arg0: tensor<1xi4>, %arg1: tensor<1xi8>) {
    %0 = tosa.mul %arg0, %arg0, %arg1 : (tensor<1xi4>, tensor<1xi4>, tensor<1xi8>) -> tensor<1xi4>
    return
  }
}
