// Liveness does not follow an edge that a constant condition rules out, but the code behind it
// stays. Its operands become null.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in remove-dead-values: remove cf.cond_br|cf.switch|scf.if|scf.condition|scf.index_switch from0(arith.constant)
func.func @f(%x: i32) -> i32 {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  cf.cond_br %true, ^taken, ^skipped
^taken:
  return %x : i32
^skipped:
  return %zero : i32
}
