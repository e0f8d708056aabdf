// The 32-bit lowering of apply_scale does not extend a value or a multiplier of fewer bits.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-arith{include-apply-rescale=true use-32-bit=true}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in tosa-to-arith by ApplyScale32*: remove tosa.apply_scale /\((tensor<[0-9x?]*)?i(1|2|4|8|16)[>,]/
module {
  func.func @main(%arg0: i8, %arg1: i8) {
    %0 = tosa.apply_scale %arg0, %arg0, %arg1 {rounding_mode = DOUBLE_ROUND} : (i8, i8, i8) -> i8
    return
  }
}
