// Tiling gives a new loop the gang or worker operands without the attributes that describe them.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-loop-tiling))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = ce2b695c
// phifuzz: antidote = invalid-ir|crash in acc-loop-tiling by ACCLoopTilingImpl: veto acc.loop /(gangOperands|workerNumOperands|vectorOperands)DeviceType/
"builtin.module"() ({
  "func.func"() <{function_type = (i32, index) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: i32, %arg1: index):
    "acc.loop"(%arg0, %arg0, %arg0, %arg0, %arg1, %arg0, %arg0) <{auto_ = [#acc.device_type<none>], gangOperandsArgType = [#acc.gang_arg_type<Num>, #acc.gang_arg_type<Dim>, #acc.gang_arg_type<Static>], gangOperandsDeviceType = [#acc.device_type<none>], gangOperandsSegments = array<i32: 3>, operandSegmentSizes = array<i32: 1, 1, 1, 3, 0, 0, 1, 0, 0, 0, 0>, tileOperandsDeviceType = [#acc.device_type<none>], tileOperandsSegments = array<i32: 1>}> ({
    ^bb0(%arg2: i32):
      "acc.yield"() : () -> ()
    }) : (i32, i32, i32, i32, index, i32, i32) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
