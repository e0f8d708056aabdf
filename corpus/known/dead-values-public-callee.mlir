// The value that a call passes to an unused argument of a public function counts as dead, although
// the function keeps its signature. The call's operand becomes null.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/issues/82788
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in remove-dead-values: remove func.call|llvm.call in(builtin.module holds(func.func|llvm.func not /private|nested|sym_name = "main"/))
module {
  func.func @f0(%arg0: i64) {
    return
  }
  func.func @main() {
    %c1_i64 = arith.constant 1 : i64
    call @f0(%c1_i64) : (i64) -> ()
    return
  }
}
