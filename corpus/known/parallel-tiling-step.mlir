// The bounds check of a tile multiplies the inner variable by the step once more, and skips
// iterations.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [5, 0, 0, 0], where the definitions give [5, 0, 0, 5].
// Later: live in 24
// phifuzz: pipeline = builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=3 no-min-max-bounds=true})
// phifuzz: arg0 = 5
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [5, 0, 0, 5]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: antidote = wrong-result in scf-parallel-loop-tiling with /no-min-max-bounds=true/: excuse scf.parallel when step > 1
func.func @main(%x: i32, %out: memref<8xi32>) {
  %lower = arith.constant 0 : index
  %upper = arith.constant 5 : index
  %step = arith.constant 3 : index
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
    memref.store %x, %out[%i] : memref<8xi32>
  }
  return
}
