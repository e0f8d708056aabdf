// An arith op verifies with one operand of static and one of dynamic shape, but prints one type for
// both.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Later: live in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in * saying /expects different type than prior uses/: remove arith.*|math.* /\?/
// phifuzz: antidote = invalid-ir in * saying /type of return operand|inferred type|same type|incompatible/: remove arith.*|math.* /\?/ /tensor<[0-9x]*[a-wyz]/
// phifuzz: antidote = invalid-ir in * by fold on arith.*|math.*: remove arith.*|math.* /\?/ /tensor<[0-9x]*[a-wyz]/
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<1x1x?xf32>, tensor<1x?x?xf32>) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<1x1x?xf32>, %arg1: tensor<1x?x?xf32>):
    %0 = "arith.mulf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (tensor<1x1x?xf32>, tensor<1x?x?xf32>) -> tensor<1x1x?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
