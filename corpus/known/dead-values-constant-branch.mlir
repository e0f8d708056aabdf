// Liveness does not follow an edge that a constant condition rules out, but the code behind it
// stays. Its operands become null.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/issues/153906
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in remove-dead-values: rewrite /remove-dead-values/ to /sccp,canonicalize,symbol-dce,remove-dead-values/ if builtin.module not holds(* unreachable) dead-code
// phifuzz: antidote = invalid-ir|crash|wrong-result in remove-dead-values: remove scf.while|scf.for|affine.for in(builtin.module dead-code)
// phifuzz: antidote = invalid-ir in remove-dead-values saying /null operand/: remove scf.for results repeats
func.func @f(%x: i32) -> i32 {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  cf.cond_br %true, ^taken, ^skipped
^taken:
  return %x : i32
^skipped:
  return %zero : i32
}
