// Materializing the mask of a transfer compares with the memref's last dimension, whichever the
// permutation map names.
// Area: other
// Origin: campaign
// Confirmed: The output's mask comes from `%arg2` and the extent 2, though the vector runs along
// dimension 0.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 0
// phifuzz: arg2 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|crash|invalid-ir in transform-interpreter|convert-vector-to-llvm by MaterializeTransferMask*: veto vector.transfer_*
// phifuzz: antidote = crash in transform-interpreter by transform.apply_patterns.vector.materialize_masks: remove vector.mask
#map = affine_map<(d0, d1) -> (d0)>
module {
  func.func @main(%arg0: memref<1x2xf32>, %arg1: index, %arg2: index) -> vector<2xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = vector.transfer_read %arg0[%arg1, %arg2], %cst {permutation_map = #map} : memref<1x2xf32>, vector<2xf32>
    return %0 : vector<2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.materialize_masks
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
