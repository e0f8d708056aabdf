// The verifier demands two arguments of the recipe's type, and looks at the first only.
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a recipe whose copy region does not take its type twice
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 22
"acc.firstprivate.recipe"() <{sym_name = "r", type = memref<i32>}> ({
^bb0(%a: memref<i32>):
  acc.yield %a : memref<i32>
}, {
^bb0(%a: memref<i32>, %b: i32):
  acc.terminator
}, {
}) : () -> ()
