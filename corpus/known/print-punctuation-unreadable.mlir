// A `vector.print` without an operand takes the name of the next op's result for one when it is
// read back.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Later: live in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in print: remove vector.print /: \(\) ->/
"builtin.module"() ({
  "func.func"() <{function_type = (i2, i2) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: i2, %arg1: i2):
    "vector.print"() <{punctuation = #vector.punctuation<newline>}> : () -> ()
    %0 = "arith.minsi"(%arg0, %arg1) : (i2, i2) -> i2
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
