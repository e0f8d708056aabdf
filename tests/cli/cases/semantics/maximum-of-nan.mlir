// The source gives NaN, and the FMax that it becomes need not.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: arg0 = [nan, 1.0]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @m {
    gpu.func @k(%in: memref<2xf32, #spirv.storage_class<StorageBuffer>>, %out: memref<1xf32, #spirv.storage_class<StorageBuffer>>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %a = memref.load %in[%c0] : memref<2xf32, #spirv.storage_class<StorageBuffer>>
      %b = memref.load %in[%c1] : memref<2xf32, #spirv.storage_class<StorageBuffer>>
      %v = vector.from_elements %a, %b : vector<2xf32>
      %r = vector.reduction <maximumf>, %v : vector<2xf32> into f32
      memref.store %r, %out[%c0] : memref<1xf32, #spirv.storage_class<StorageBuffer>>
      gpu.return
    }
  }
}
