// Peeling the last iteration of a loop whose bounds are reversed starts the second loop below the
// upper bound, so it runs.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 5, where the definitions give 1.
// Upstream: https://github.com/llvm/llvm-project/issues/223232
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(scf-for-loop-peeling)
// phifuzz: arg0 = 5
// phifuzz: arg1 = [1]
// phifuzz: expect1 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in scf-for-loop-peeling: excuse scf.for when lower > upper
// phifuzz: antidote = wrong-result in transform-interpreter by transform.loop.peel: excuse scf.for when lower > upper
func.func @main(%x: i32, %out: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c2 to %c1 step %c2 {
    memref.store %x, %out[%i] : memref<4xi32>
  }
  return
}
