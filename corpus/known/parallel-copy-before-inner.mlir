// The lowering refuses a store before an inner loop, but not a copy or a load. Every thread of the
// inner loop then runs it.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: in the output of mlir-opt each thread copies the whole buffer while the
// others store to it.
// phifuzz: pipeline = builtin.module(func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu)
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in convert-parallel-loops-to-gpu showing race: remove memref.copy|memref.load before(scf.parallel) parent(scf.parallel)
func.func @main(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
    %old = memref.alloc() : memref<4xi32>
    memref.copy %m, %old : memref<4xi32> to memref<4xi32>
    scf.parallel (%j) = (%c0) to (%c4) step (%c1) {
      %x = memref.load %old[%j] : memref<4xi32>
      memref.store %x, %m[%j] : memref<4xi32>
    }
  }
  return
}
