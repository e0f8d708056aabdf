// The conversion of branches changes the types of a block's arguments, and leaves a branch to it
// from an unreachable block as it is.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize{region-simplify=disabled max-iterations=1},gpu.module(convert-cf-to-spirv))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 1de45448
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in *-to-spirv saying /type mismatch for bb argument/: remove cf.* unreachable
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %false = arith.constant false
      %cst = arith.constant dense<1> : vector<1xindex>
      cf.cond_br %false, ^bb1, ^bb2(%cst : vector<1xindex>)
    ^bb1:  // pred: ^bb0
      cf.br ^bb2(%cst : vector<1xindex>)
    ^bb2(%0: vector<1xindex>):  // 2 preds: ^bb0, ^bb1
      gpu.return
    }
  }
}
