// Specialization of a parallel loop erases it although its reduction is still used. It is another
// function than that of specialization-drops-results.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/issues/205231
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(scf-parallel-loop-specialization)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 69421310
// phifuzz: antidote = crash|invalid-ir in scf-parallel-loop-specialization: remove scf.parallel used
#map = affine_map<()[s0] -> (3, s0 * 3 + 1)>
module {
  func.func @main(%arg0: i32, %arg1: memref<1x1xi32>) {
    %c0 = arith.constant 0 : index
    %0 = affine.min #map()[%c0]
    %1 = scf.parallel (%arg2) = (%c0) to (%0) step (%0) init (%arg0) -> i32 {
      scf.reduce(%arg0 : i32) {
      ^bb0(%arg3: i32, %arg4: i32):
        scf.reduce.return %arg3 : i32
      }
    }
    memref.store %1, %arg1[%c0, %c0] : memref<1x1xi32>
    return
  }
}
