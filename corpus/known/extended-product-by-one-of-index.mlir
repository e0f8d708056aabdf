// The high half of a product with 1 is made by `extsi`, which takes no `index`.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by MulSIExtendedRHSOne: veto arith.mulsi_extended /index/
module {
  func.func @main(%arg0: index) -> index {
    %c1 = arith.constant 1 : index
    %low, %high = arith.mulsi_extended %c1, %arg0 : index
    return %high : index
  }
}
