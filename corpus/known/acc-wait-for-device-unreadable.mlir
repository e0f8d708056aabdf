// A bare wait for a device type prints as wait([...]), and the parser wants a comma after the list.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not read back what it prints.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = 58d8b09a
// phifuzz: antidote = round-trip in print saying /acc clause wait: expected ','/: remove acc.* /waitOnly/
"builtin.module"() ({
  "func.func"() <{function_type = (i64, i32) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: i64, %arg1: i32):
    "acc.parallel"(%arg1, %arg0, %arg1, %arg1) <{numGangsDeviceType = [#acc.device_type<none>], numGangsSegments = array<i32: 1>, numWorkersDeviceType = [#acc.device_type<host>, #acc.device_type<star>, #acc.device_type<multicore>], operandSegmentSizes = array<i32: 0, 0, 1, 3, 0, 0, 0, 0, 0, 0, 0>, waitOnly = [#acc.device_type<host>, #acc.device_type<radeon>, #acc.device_type<none>]}> ({
      "acc.yield"() : () -> ()
    }) : (i32, i64, i32, i32) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
