// Each lane reduces in a trip of its own.
// phifuzz: arg0 = [1, 2, 3, 4]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<subgroup_size = 4>>} {
  gpu.module @kernels {
    gpu.func @main(%data: memref<4xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %id = gpu.thread_id x
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      scf.for %i = %c0 to %c4 step %c1 {
        %mine = arith.cmpi eq, %i, %id : index
        scf.if %mine {
          %x = memref.load %data[%id] : memref<4xi32>
          %sum = gpu.subgroup_reduce add %x : (i32) -> i32
          memref.store %sum, %data[%id] : memref<4xi32>
        }
      }
      gpu.return
    }
  }
}
