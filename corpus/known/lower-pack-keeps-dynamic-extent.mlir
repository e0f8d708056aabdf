// Lowering a pack gives its pad the packed type's dynamic extents, where the source's are static.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(linalg-fuse-elementwise-ops,transform-interpreter{entry-point=step3})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 8e9f1bb5
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.lower_pack saying /does not match the inferred type/: remove linalg.pack /\?/
module {
  func.func @main(%arg0: tensor<2x1x2xi32>, %arg1: tensor<1x?x?x3x2xi32>) -> tensor<1x?x?x3x2xi32> {
    %cast = tensor.cast %arg0 : tensor<2x1x2xi32> to tensor<2x?x?xi32>
    %c1_i32 = arith.constant 1 : i32
    %pack = linalg.pack %cast padding_value(%c1_i32 : i32) outer_dims_perm = [0, 2, 1] inner_dims_pos = [0, 2] inner_tiles = [3, 2] into %arg1 : tensor<2x?x?xi32> -> tensor<1x?x?x3x2xi32>
    return %pack : tensor<1x?x?x3x2xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step3(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.pack"]} in %arg0 : (!transform.any_op) -> !transform.op<"linalg.pack">
      %pad_op, %expand_shape_op, %transpose_op = transform.structured.lower_pack %0 : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
      transform.yield 
    }
  }
}
