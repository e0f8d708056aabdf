// A copy of a filled tensor becomes a fill with the same value, although the copy converts it to
// another type.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by FoldFillWithCopy: veto linalg.copy from0(linalg.fill)
module {
  func.func @main(%arg0: i32) -> tensor<1x1xf32> {
    %cst = arith.constant dense<1> : tensor<1x1xi32>
    %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
    %0 = linalg.fill ins(%arg0 : i32) outs(%cst : tensor<1x1xi32>) -> tensor<1x1xi32>
    %1 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%0 : tensor<1x1xi32>) outs(%cst_0 : tensor<1x1xf32>) -> tensor<1x1xf32>
    return %1 : tensor<1x1xf32>
  }
}
