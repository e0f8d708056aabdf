// An init region must yield the private copy, but the check of its yield is turned off.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt accepts it. The recipe's definition says that the init region yields the
// private copy.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a recipe whose init region yields nothing
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 22
// phifuzz: id = 7dfcfece
// phifuzz: antidote = accepts-invalid in verify saying /init region yields nothing/: remove acc.*.recipe
"acc.private.recipe"() <{sym_name = "r", type = memref<i32>}> ({
^bb0(%a: memref<i32>):
  %c = memref.alloca() : memref<i32>
  acc.yield
}, {
}) : () -> ()
