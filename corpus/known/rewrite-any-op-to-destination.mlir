// The rewrite to destination-passing style dies on an op that it does not know, where it should
// give a diagnostic.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in transform-interpreter by transform.structured.rewrite_in_destination_passing_style saying /rewriteInDestinationPassingStyle/: skip if builtin.module not holds(tensor.pad|tensor.generate|tensor.from_elements)
module {
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.rewrite_in_destination_passing_style %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
