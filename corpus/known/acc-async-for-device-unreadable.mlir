// A bare async for a device type prints as `async([...])`, and the parser wants a comma after the
// list. A loop's worker and vector share that parser.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not read back what it prints.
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
