// Extracting an address makes a subview at the indices of a transfer, which is invalid where the
// transfer starts past the end.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter)
// phifuzz: finds = invalid-ir
// phifuzz: id = 3798957c
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by LoadStoreLikeOpRewriter* saying /out-of-bounds/: remove vector.transfer_*
module attributes {transform.with_named_sequence} {
  func.func @main(%buffer: memref<2x2xi32>, %rows: vector<1x2xi32>, %column: index) {
    %c2 = arith.constant 2 : index
    vector.transfer_write %rows, %buffer[%c2, %column] : vector<1x2xi32>, memref<2x2xi32>
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}
