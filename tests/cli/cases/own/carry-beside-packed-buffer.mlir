// The lowering packs the second buffer, so the source's inputs do not fit the IR after it.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,canonicalize,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: arg1 = [0]
// phifuzz: arg2 = [0]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<subgroup_size = 4>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32>, %arg1: memref<8xi16>, %arg2: memref<4x5xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %c1_i32 = arith.constant 1 : i32
      %c0 = arith.constant 0 : index
      %thread_id_x = gpu.thread_id  x
      %0 = memref.load %arg0[%c0] : memref<8xi32>
      %1 = arith.xori %0, %0 : i32
      %sum, %overflow = arith.addui_extended %1, %0 : i32, i1
      scf.if %overflow {
      } else {
        memref.store %c1_i32, %arg2[%thread_id_x, %c0] : memref<4x5xi32>
      }
      gpu.return
    }
  }
}
