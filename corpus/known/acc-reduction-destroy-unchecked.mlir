// Unlike the other recipes, a reduction recipe does not verify its destroy region.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt accepts it, and rejects such a region in the other recipes.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a reduction recipe whose destroy region takes no arguments
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 22
// phifuzz: id = 461dd6bc
// phifuzz: antidote = accepts-invalid in verify saying /reduction recipe whose destroy region/: remove acc.reduction.recipe
"acc.reduction.recipe"() <{sym_name = "r", type = memref<i32>, reductionOperator = #acc.reduction_operator<add>}> ({
^bb0(%a: memref<i32>):
  acc.yield %a : memref<i32>
}, {
^bb0(%a: memref<i32>, %b: memref<i32>):
  acc.yield %a : memref<i32>
}, {
^bb0():
  acc.terminator
}) : () -> ()
