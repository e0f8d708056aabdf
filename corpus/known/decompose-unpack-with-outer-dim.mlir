// Decomposing an unpack assumes that an outer dimension without a tile has one element.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash|wrong-result in * by *DecomposeOuterUnitDimsUnPackOpPattern: veto linalg.unpack
module {
  func.func @main(%arg0: tensor<1x1x2x2x2xi32>) -> tensor<2x2x2xi32> {
    %cst = arith.constant dense<1> : tensor<2x2x2xi32>
    %unpack = linalg.unpack %arg0 outer_dims_perm = [2, 1, 0] inner_dims_pos = [1, 2] inner_tiles = [2, 2] into %cst : tensor<1x1x2x2x2xi32> -> tensor<2x2x2xi32>
    return %unpack : tensor<2x2x2xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.decompose_pack_unpack
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
