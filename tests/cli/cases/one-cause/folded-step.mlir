// The step of a loop that does not run is folded, and rightly so.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<2xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c3 = arith.constant 3 : index
      %start = arith.constant 77 : i32
      %step = arith.muli %c3, %c3 : index
      %r = scf.for %i = %c3 to %c3 step %step iter_args(%x = %start) -> i32 {
        scf.yield %x : i32
      }
      memref.store %r, %m[%c0] : memref<2xi32>
      gpu.return
    }
  }
}
