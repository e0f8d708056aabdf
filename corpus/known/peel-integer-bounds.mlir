// Peeling computes the split point with affine.apply, which takes only index bounds.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/issues/216631
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(scf-for-loop-peeling)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
// phifuzz: id = 67c8d7fa
// phifuzz: antidote = invalid-ir|crash in scf-for-loop-peeling by ForLoopPeelingPattern: veto scf.for not /: \(index/
func.func @main(%from: i32, %to: i32, %step: i32, %out: memref<i32>) {
  scf.for %i = %from to %to step %step : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  return
}
