// spirv.Switch prints a negative 64-bit literal without its sign, and its parser refuses so large a
// number.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt does not read back what it prints.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in print saying /integer value too large/: remove spirv.Switch /literals = dense<[^>]*-/
"builtin.module"() ({
  "spirv.module"() <{addressing_model = #spirv.addressing_model<Logical>, memory_model = #spirv.memory_model<GLSL450>, vce_triple = #spirv.vce<v1.3, [GroupNonUniform, GroupNonUniformVote, Int16, Int64, Shader], [SPV_KHR_storage_buffer_storage_class]>}> ({
    "spirv.func"() <{function_control = #spirv.function_control<None>, function_type = () -> (), sym_name = "main"}> ({
      %0 = "spirv.Constant"() <{value = 1 : i64}> : () -> i64
      "spirv.mlir.selection"() <{selection_control = #spirv.selection_control<None>}> ({
        "spirv.Switch"(%0)[^bb1, ^bb1, ^bb1] <{case_operand_segments = array<i32: 0, 0>, literals = dense<[-2, -1]> : vector<2xi64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> ()
      ^bb1:  // 3 preds: ^bb0, ^bb0, ^bb0
        "spirv.mlir.merge"() : () -> ()
      }) : () -> ()
      "spirv.Return"() : () -> ()
    }) : () -> ()
  }) {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Int64, Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} : () -> ()
}) : () -> ()
