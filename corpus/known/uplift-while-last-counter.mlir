// The counter that a while loop returns is computed as that of its last trip, which is one step
// short.
// Area: other
// Origin: campaign
// Confirmed: The output stores -1 for a loop from 0 that never runs.
// Upstream: https://github.com/llvm/llvm-project/issues/219616
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-scf-uplift-while-to-for)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in test-scf-uplift-while-to-for: remove scf.while used
module {
  func.func @main(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = scf.while (%arg1 = %c0_i32) : (i32) -> i32 {
      %1 = arith.cmpi slt, %arg1, %c0_i32 : i32
      scf.condition(%1) %arg1 : i32
    } do {
    ^bb0(%arg1: i32):
      %c1_i32 = arith.constant 1 : i32
      %1 = arith.addi %arg1, %c1_i32 : i32
      scf.yield %1 : i32
    }
    memref.store %0, %arg0[%c0] : memref<1xi32>
    return
  }
}
