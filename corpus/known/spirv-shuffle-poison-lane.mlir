// The lowering of a shuffle with a one-lane operand uses the -1 of a poison lane as a position.
// Area: gpu
// Origin: sample
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/214686
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: arg0 = [3.0, 4.0]
// phifuzz: antidote = crash in *-to-spirv by VectorShuffleOpConvert: remove vector.shuffle /-1/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @m {
    gpu.func @k(%in: memref<2xf32, #spirv.storage_class<StorageBuffer>>, %out: memref<1xf32, #spirv.storage_class<StorageBuffer>>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %a = memref.load %in[%c0] : memref<2xf32, #spirv.storage_class<StorageBuffer>>
      %b = memref.load %in[%c1] : memref<2xf32, #spirv.storage_class<StorageBuffer>>
      %v = vector.from_elements %a, %b : vector<2xf32>
      %w = vector.broadcast %b : f32 to vector<1xf32>
      %s = vector.shuffle %v, %w [2, -1] : vector<2xf32>, vector<1xf32>
      %r = vector.extract %s[0] : f32 from vector<2xf32>
      memref.store %r, %out[%c0] : memref<1xf32, #spirv.storage_class<StorageBuffer>>
      gpu.return
    }
  }
}
