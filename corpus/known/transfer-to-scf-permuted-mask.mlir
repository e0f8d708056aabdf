// The lowering of a transfer indexes its mask in the vector's order of dimensions, but with a
// permutation the mask has the memory's.
// Area: other
// Origin: campaign
// Confirmed: The output reads lane 1 of a `vector<1xi1>`.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: arg0 = 1
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in convert-vector-to-scf|transform-interpreter: remove vector.transfer_* /permutation_map = affine_map<[^>]*> \([^)]*(d1, [^)]*d0|d2, [^)]*d[01]|d3, [^)]*d[012]).*xi1>/
#map = affine_map<(d0, d1) -> (d1, d0)>
module {
  func.func @main(%arg0: index, %arg1: memref<2x1xi32>) -> vector<1x2xi32> {
    %cst = arith.constant dense<false> : vector<2x1xi1>
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.transfer_read %arg1[%arg0, %arg0], %c0_i32, %cst {in_bounds = [true, true], permutation_map = #map} : memref<2x1xi32>, vector<1x2xi32>
    return %0 : vector<1x2xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.transfer_to_scf
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
