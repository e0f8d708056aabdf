// The first loop runs zero times, and the second twice.
// Beside: loop-runs-zero-times
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [1, 0]
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<8xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %x = memref.load %m[%c0] : memref<8xi32>
      %c1 = arith.constant 1 : index
      %trips = memref.load %m[%c1] : memref<8xi32>
      %c2 = arith.constant 2 : index
      %n = arith.index_cast %trips : i32 to index
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
        %twice = arith.addi %a, %a : i32
        scf.yield %twice : i32
      }
      %s = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %x) -> i32 {
        %twice = arith.addi %a, %a : i32
        scf.yield %twice : i32
      }
      memref.store %r, %m[%c0] : memref<8xi32>
      memref.store %s, %m[%c1] : memref<8xi32>
      gpu.return
    }
  }
}
