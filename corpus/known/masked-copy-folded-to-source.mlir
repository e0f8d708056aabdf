// A write of what was read from a whole tensor is folded to that tensor, although it has a mask.
// Area: other
// Origin: campaign
// Confirmed: The output returns the source tensor.
// Upstream: https://github.com/llvm/llvm-project/pull/192966
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [1]
// phifuzz: arg2 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on vector.transfer_write: remove vector.transfer_write needs0(vector.transfer_read|vector.mask)
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: vector<1x1xi1>) -> tensor<1x1xi32> {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.transfer_read %arg0[%c0, %c0], %c0_i32 {in_bounds = [false, true]} : tensor<1x1xi32>, vector<1x1xi32>
    %1 = vector.transfer_write %0, %arg1[%c0, %c0], %arg2 {in_bounds = [false, true]} : vector<1x1xi32>, tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
