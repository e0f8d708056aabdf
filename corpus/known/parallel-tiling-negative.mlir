// The bounds check of a tile compares without sign, and skips the iterations below zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [0, 0, 0, 5], where the definitions give [5, 5, 5, 5].
// Upstream: https://github.com/llvm/llvm-project/issues/223233
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=3 no-min-max-bounds=true})
// phifuzz: arg0 = 5
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [5, 5, 5, 5]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: antidote = wrong-result in scf-parallel-loop-tiling with /no-min-max-bounds=true/: excuse scf.parallel when lower < 0 or upper < 0
func.func @main(%x: i32, %out: memref<8xi32>) {
  %lower = arith.constant -3 : index
  %upper = arith.constant 1 : index
  %step = arith.constant 1 : index
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
    %j = arith.subi %i, %lower : index
    memref.store %x, %out[%j] : memref<8xi32>
  }
  return
}
