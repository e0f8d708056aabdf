// Promoting one operand of a reduce or a transpose gives it a dynamic size where the other's is
// static, which their verifiers refuse.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: shape1 = [1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.promote: remove linalg.reduce|linalg.transpose|linalg.broadcast|linalg.map
module {
  func.func @main(%arg0: memref<1x?xi32>, %arg1: memref<1x?xi32>) {
    linalg.reduce ins(%arg0 : memref<1x?xi32>) outs(%arg1 : memref<1x?xi32>) dimensions = []  {scheduled}
      (%in: i32, %init: i32) {
        linalg.yield %init : i32
      }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.promote %0 {operands_to_promote = [1]} : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
