// The lowering of a `rescale` per channel reads its constant multipliers only if the shifts are
// constant too, and else gives the loop none.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` has a `linalg.generic` over one element with
// an input of type `tensor<0xi32>`.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: arg0 = [2]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: id = 9865e6c4
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in tosa-to-linalg by RescaleConverter: remove tosa.rescale from1(tosa.const) not from2(tosa.const)
module {
  func.func @main(%arg0: tensor<1xi8>, %arg1: tensor<1xi8>) {
    %0 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = tosa.rescale %arg0, %0, %arg0, %arg0, %arg1 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?xi8>
    return
  }
}
