// The lowering refuses a side effect before an inner loop, but not one after it. Every thread of
// the inner loop then runs it.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: in the output of `mlir-opt` two threads update each counter, which
// races.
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
