// Four iterations in tiles of three.
// Beside: parallel-tiling-step
// phifuzz: pipeline = builtin.module(scf-parallel-loop-tiling{parallel-loop-tile-sizes=3})
func.func @main(%x: i32, %m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %x, %m[%i] : memref<8xi32>
  }
  return
}
