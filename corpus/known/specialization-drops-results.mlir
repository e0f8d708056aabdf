// Loop specialization erases a loop whose results are still used.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(scf-for-loop-specialization)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = c741e822
// phifuzz: antidote = crash|invalid-ir in scf-for-loop-specialization: remove scf.for used
#map = affine_map<(d0) -> (d0, 6)>
module {
  func.func @main() {
    %c1_i32 = arith.constant 1 : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = affine.min #map(%c0)
    %1 = scf.for %arg0 = %c0 to %0 step %c1 iter_args(%arg1 = %c1_i32) -> (i32) {
      scf.yield %arg1 : i32
    }
    %2 = arith.maxui %1, %c1_i32 : i32
    return
  }
}
