// A masked `multi_reduction` over unit dimensions gives its source, not its accumulator, where the
// mask is off.
// Area: other
// Origin: campaign
// Confirmed: The output selects between the product and the source.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = 0
// phifuzz: arg2 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by ElideUnitDimsInMultiDimReduction: remove vector.mask
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: vector<1x1xi1>, %arg2: vector<1x1xi32>) -> vector<1xi32> {
    %0 = vector.mask %arg1 { vector.multi_reduction <mul>, %arg2, %arg0 [0] : vector<1x1xi32> to vector<1xi32> } : vector<1x1xi1> -> vector<1xi32>
    return %0 : vector<1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.canonicalization
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
