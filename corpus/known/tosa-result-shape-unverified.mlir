// The verifiers of `reverse`, `mul` and `rescale` accept a result of another shape than
// the operands give, and the lowerings then make invalid IR.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: finds = invalid-ir
// phifuzz: id = 33e39612
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in tosa-to-linalg: remove tosa.reverse|tosa.rescale not /\?/ not /: \(tensor<([0-9x]*)[bfi].*-> \(tensor<\1[bfi]/
// phifuzz: antidote = invalid-ir in tosa-to-linalg saying /cast incompatible/: remove tosa.mul not /\?/
module {
  func.func @main(%arg0: tensor<2x1xi1>) {
    %0 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<2x1xi1>) -> tensor<1x1xi1>
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xi8>) {
    %0 = tosa.mul %arg0, %arg0, %arg1 : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xf32>
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi8>, %arg2: tensor<1xi32>, %arg3: tensor<1xi32>) {
    %0 = tosa.rescale %arg0, %arg0, %arg1, %arg2, %arg3 {input_unsigned = false, output_unsigned = true, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return
  }
}
