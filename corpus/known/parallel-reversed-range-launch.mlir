// The size of a launch is the difference of a loop's bounds, also where that is negative and the
// loop does not run.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: the output of mlir-opt launches a grid of -2 by -1 blocks for a loop
// without iterations.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu)
// phifuzz: entry = @main
// phifuzz: arg0 = -1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in convert-parallel-loops-to-gpu: excuse scf.parallel when lower > upper
module {
  func.func @main(%arg0: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = arith.index_cast %arg0 : i32 to index
    scf.parallel (%arg1, %arg2) = (%c1, %c0) to (%0, %0) step (%c1, %c1) {
      scf.reduce 
    }
    return
  }
}
