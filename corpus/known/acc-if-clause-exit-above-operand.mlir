// acc-if-clause-lowering moves an exit op up into the branch of its construct, above the definition
// of its async operand.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-if-clause-lowering))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 2bc66e45
// phifuzz: antidote = invalid-ir in acc-if-clause-lowering saying /dominate/: remove acc.copyout|acc.delete|acc.detach /: \(.*(i[0-9]+|index|data_bounds_ty)[,)]/
"builtin.module"() ({
  "func.func"() <{function_type = (i1, memref<8xi32>) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: i1, %arg1: memref<8xi32>):
    %0 = "acc.create"(%arg1) <{dataClause = #acc<data_clause acc_create>, implicit = true, modifiers = #acc<data_clause_modifier none>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, structured = true, varType = i32}> : (memref<8xi32>) -> memref<8xi32>
    "acc.parallel"(%arg0, %0) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1>}> ({
      "acc.yield"() : () -> ()
    }) : (i1, memref<8xi32>) -> ()
    %1 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    "acc.delete"(%0, %1) <{dataClause = #acc<data_clause acc_delete>, implicit = false, modifiers = #acc<data_clause_modifier none>, operandSegmentSizes = array<i32: 1, 0, 1>, structured = true}> : (memref<8xi32>, i32) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
