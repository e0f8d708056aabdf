// The expansion of `fpowi` converts an `index` exponent with `sitofp`.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in math-expand-ops: remove math.fpowi /index/
module {
  func.func @main(%arg0: bf16, %arg1: index) -> bf16 {
    %0 = math.fpowi %arg0, %arg1 : bf16, index
    return %0 : bf16
  }
}
