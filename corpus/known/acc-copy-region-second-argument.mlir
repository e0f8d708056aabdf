// The verifier demands two arguments of the recipe's type, and looks at the first only.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt accepts it. The recipe's definition says that the copy region takes the
// original and the private value.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a recipe whose copy region does not take its type twice
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 19, 22
// phifuzz: id = 898a112f
// phifuzz: antidote = accepts-invalid in verify saying /copy region does not take its type twice/: remove acc.firstprivate.recipe
"acc.firstprivate.recipe"() <{sym_name = "r", type = memref<i32>}> ({
^bb0(%a: memref<i32>):
  acc.yield %a : memref<i32>
}, {
^bb0(%a: memref<i32>, %b: i32):
  acc.terminator
}, {
}) : () -> ()
