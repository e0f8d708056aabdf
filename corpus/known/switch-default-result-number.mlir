// The parser of `cf.switch`, and its copy for `spirv.Switch`, take no result number, as in `%0#1`, among the operands of the default.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Upstream: https://github.com/llvm/llvm-project/pull/224581
// Later: live in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: entry = @main
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in print saying /cf.switch: result number/: remove cf.switch
"builtin.module"() ({
  "func.func"() <{function_type = (index, i32, vector<1xf32>, vector<1xf32>) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: index, %arg1: i32, %arg2: vector<1xf32>, %arg3: vector<1xf32>):
    %0 = "arith.constant"() <{value = true}> : () -> i1
    %1:2 = "scf.while"(%arg3, %arg0) ({
    ^bb0(%arg6: vector<1xf32>, %arg7: index):
      "scf.condition"(%0, %arg6, %arg7) : (i1, vector<1xf32>, index) -> ()
    }, {
    ^bb0(%arg4: vector<1xf32>, %arg5: index):
      "scf.yield"(%arg2, %arg5) : (vector<1xf32>, index) -> ()
    }) : (vector<1xf32>, index) -> (vector<1xf32>, index)
    "scf.execute_region"() ({
      "cf.switch"(%arg1, %1#0)[^bb1, ^bb2] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (i32, vector<1xf32>) -> ()
    ^bb1(%2: vector<1xf32>):  // pred: ^bb0
      "scf.yield"() : () -> ()
    ^bb2:  // pred: ^bb0
      "scf.yield"() : () -> ()
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----

// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in print saying /spirv.Switch: result number/: remove spirv.Switch from(* /-> \(.*,/)
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %true = spirv.Constant true
    %cst0_i32 = spirv.Constant 0 : i32
    %first, %second = spirv.mlir.selection -> i32, i32 {
      spirv.BranchConditional %true, ^bb1, ^bb1
    ^bb1:
      spirv.mlir.merge %cst0_i32, %cst0_i32 : i32, i32
    }
    spirv.mlir.selection {
      spirv.Switch %second : i32, [
        default: ^bb1(%second : i32),
        0: ^bb2
      ]
    ^bb1(%1: i32):
      spirv.Branch ^bb2
    ^bb2:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
