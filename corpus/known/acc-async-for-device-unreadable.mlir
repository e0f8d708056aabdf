// A bare async, wait, worker, vector or gang for a device type prints as `async([...])`, and the parsers want a comma after the list.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not read back what it prints.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = 7e974d87
// phifuzz: antidote = round-trip in print saying /acc clause (async|worker|vector): expected ','/: remove acc.* /(asyncOnly|worker|vector) = \[/
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "main"}> ({
    %0 = "arith.constant"() <{value = 0 : i64}> : () -> i64
    %1 = "llvm.alloca"(%0) <{elem_type = i32}> : (i64) -> !llvm.ptr
    %2 = "acc.deviceptr"(%1) <{asyncOnly = [#acc.device_type<host>, #acc.device_type<radeon>], dataClause = #acc<data_clause acc_deviceptr>, implicit = true, modifiers = #acc<data_clause_modifier none>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, structured = true, varType = i32}> : (!llvm.ptr) -> !llvm.ptr
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----

// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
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

// -----

// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in print saying /acc clause gang: expected ','/: remove acc.routine /gang = \[/
"builtin.module"() ({
  "acc.routine"() <{func_name = @s3, gang = [#acc.device_type<nvidia>], sym_name = "routine4"}> : () -> ()
}) : () -> ()
