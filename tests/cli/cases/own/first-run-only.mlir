// The pattern that decomposes a pack keeps a static variable, and takes this one only once.
// phifuzz: pipeline = builtin.module(func.func(test-linalg-transform-patterns{test-decompose-linalg-pack}),transform-interpreter{entry-point=step1})
// phifuzz: arg0 = [0]
module {
  func.func @main(%arg0: tensor<3x1x1xindex>) -> tensor<3x1x1x3xindex> {
    %cst = arith.constant dense<1> : tensor<3x1x1x3xindex>
    %c0 = arith.constant 0 : index
    %pack = linalg.pack %arg0 padding_value(%c0 : index) outer_dims_perm = [0, 2, 1] inner_dims_pos = [1] inner_tiles = [3] into %cst : tensor<3x1x1xindex> -> tensor<3x1x1x3xindex>
    %idle = arith.addi %c0, %c0 : index
    %more = arith.muli %idle, %idle : index
    return %pack : tensor<3x1x1x3xindex>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
