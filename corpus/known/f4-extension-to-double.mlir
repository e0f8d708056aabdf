// The expansion of an extension of f4E2M1FN to f64 ends in a truncation from f32.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-expand{include-f4e2m1=true})
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in arith-expand by F4E2M1ExtFOpConverter: remove arith.extf|arith.scaling_extf /f4E2M1FN.*f64/
// phifuzz: antidote = invalid-ir in arith-expand by F4E2M1TruncFOpConverter: remove arith.truncf|arith.scaling_truncf /f64.*f4E2M1FN/
module {
  func.func @main() {
    %cst = arith.constant 1.000000e+00 : f4E2M1FN
    %0 = arith.remf %cst, %cst : f4E2M1FN
    %1 = arith.extf %0 : f4E2M1FN to f64
    return
  }
}
