// Forwarding a read through a copy into a subview keeps its indices, although the subview has
// dropped dimensions.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step10})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 5025f040
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by *LinalgCopyVT?ForwardingPattern saying /indices/: veto vector.transfer_*
module {
  func.func @main() {
    %alloc = memref.alloc() : memref<1xi32>
    %alloc_0 = memref.alloc() : memref<1x1x1xi32>
    %subview = memref.subview %alloc_0[0, 0, 0] [1, 1, 1] [1, 1, 1] : memref<1x1x1xi32> to memref<1xi32, strided<[1]>>
    memref.copy %alloc, %subview : memref<1xi32> to memref<1xi32, strided<[1]>>
    linalg.transpose ins(%alloc_0 : memref<1x1x1xi32>) outs(%alloc_0 : memref<1x1x1xi32>) permutation = [2, 1, 0] 
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step10(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
