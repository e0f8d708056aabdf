// The lowering refuses a store before an inner loop, but not one after it, nor a copy or a load. Every thread of the inner loop then runs it.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: in the output of `mlir-opt` two threads update each counter, which
// races.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu)
// phifuzz: finds = wrong-result
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = 6df8010d
// phifuzz: antidote = wrong-result in convert-parallel-loops-to-gpu: remove * after(scf.parallel) parent(scf.parallel) not is(scf.reduce)
func.func @count(%counts: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c2) step (%c1) {
    }
    %old = memref.load %counts[%i] : memref<2xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %counts[%i] : memref<2xi32>
  }
  return
}

// -----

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
