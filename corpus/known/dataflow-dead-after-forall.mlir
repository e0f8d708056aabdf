// The dataflow analyses give the results of an scf.forall no state, so the back edge of a loop that
// carries one is never taken, and the loop's other values stay constant.
// Area: other
// Origin: campaign
// Confirmed: The output returns the constant 0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(int-range-optimizations)
// phifuzz: entry = @main
// phifuzz: arg0 = 1
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in sccp|int-range-optimizations|arith-int-range-narrowing|arith-unsigned-when-equivalent: remove scf.forall results
module {
  func.func @main(%arg0: index, %arg1: tensor<1x1x1xi32>) -> index {
    %0 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg1) -> (tensor<1x1x1xi32>) {
      scf.forall.in_parallel {
      }
    }
    %c0 = arith.constant 0 : index
    %1:2 = scf.while (%arg2 = %arg1, %arg3 = %c0) : (tensor<1x1x1xi32>, index) -> (tensor<1x1x1xi32>, index) {
      %2 = arith.cmpi slt, %arg3, %arg0 : index
      scf.condition(%2) %arg2, %arg3 : tensor<1x1x1xi32>, index
    } do {
    ^bb0(%arg2: tensor<1x1x1xi32>, %arg3: index):
      scf.yield %0, %arg0 : tensor<1x1x1xi32>, index
    }
    return %1#1 : index
  }
}
