// A vector of one lane becomes a scalar. The lowering of vector.insert allows for that with
// integers and floats, but not with index.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
// phifuzz: id = 6dbeeed4
// phifuzz: antidote = invalid-ir in *-to-spirv: remove vector.insert /vector<1xindex>/
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main() kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %i = gpu.thread_id x
      %old = arith.constant dense<1> : vector<1xindex>
      %new = vector.insert %i, %old[0] : index into vector<1xindex>
      gpu.return
    }
  }
}
