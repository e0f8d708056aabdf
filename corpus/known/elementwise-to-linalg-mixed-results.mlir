// An op whose second result is more static than its operands gets outputs of the operands' shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-elementwise-to-linalg)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in convert-elementwise-to-linalg: remove arith.addui_extended /\?/
module {
  func.func @main(%arg0: tensor<?x1xi1>) {
    %sum, %overflow = arith.addui_extended %arg0, %arg0 : tensor<?x1xi1>, tensor<1x1xi1>
    return
  }
}
