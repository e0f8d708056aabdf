// The bounds of a loop that only reads memory count as dead, but the loop is not erased.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(remove-dead-values{canonicalize=false})
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in remove-dead-values: remove scf.for|scf.parallel|scf.while|scf.if|scf.index_switch|affine.for|affine.if holds(*.*load|*.transfer_read|*.gather) not holds(*.store)
func.func @main(%m: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c1 step %c1 {
    %x = memref.load %m[%i] : memref<2xi32>
  }
  return
}
