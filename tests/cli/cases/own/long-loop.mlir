// A wrong bound makes this loop run 65,534 times, and changes no output.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [-1]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<2xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %x = memref.load %m[%c0] : memref<2xi32>
      %one = arith.constant 1 : i16
      %end = arith.trunci %x : i32 to i16
      scf.for %i = %one to %end step %one : i16 {
        %a = memref.load %m[%c0] : memref<2xi32>
        memref.store %a, %m[%c0] : memref<2xi32>
        memref.store %a, %m[%c0] : memref<2xi32>
        memref.store %a, %m[%c0] : memref<2xi32>
        memref.store %a, %m[%c0] : memref<2xi32>
        memref.store %a, %m[%c0] : memref<2xi32>
      }
      gpu.return
    }
  }
}
