// Giving a write the dimensions that its map leaves out extends its mask at the wrong end.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/144893
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by TransferWriteNonPermutationLowering: veto vector.transfer_write /xi1>/
// phifuzz: antidote = wrong-result in convert-vector-to-scf|transform-interpreter: remove vector.transfer_write /permutation_map = affine_map<[^>]*> \((d0, d2|d0, d3|d1, d3|d0, d[12], d3)\).*xi1>/
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
module {
  func.func @main(%arg0: memref<1x2x2xf32>, %arg1: index, %arg2: vector<2x2xi1>, %arg3: vector<2x2xf32>) {
    vector.transfer_write %arg3, %arg0[%arg1, %arg1, %arg1], %arg2 {permutation_map = #map} : vector<2x2xf32>, memref<1x2x2xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.transfer_permutation_patterns
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
