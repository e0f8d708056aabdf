// Range folding multiplies the step of a loop by a factor that is not positive.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [0, 0, 0], where the definitions give [5, 5, 5].
// Upstream: https://github.com/llvm/llvm-project/issues/56235
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(scf-for-loop-range-folding)
// phifuzz: arg0 = 5
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [5, 5, 5]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = ed0d118e
// phifuzz: antidote = wrong-result in scf-for-loop-range-folding: excuse arith.muli needs0(scf.for) when $1 <= 0; excuse arith.muli needs1(scf.for) when $0 <= 0; remove arith.muli needs(scf.for) from(arith.constant /value = (-|0 )/)
// phifuzz: antidote = wrong-result in * on scf.for: excuse scf.for when step <= 0
func.func @main(%x: i32, %out: memref<3xi32>) {
  %minus1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %negated = arith.muli %i, %minus1 : index
    %j = arith.addi %negated, %c2 : index
    memref.store %x, %out[%j] : memref<3xi32>
  }
  return
}
