// A branch whose result is a vector.
// Beside: spirv-cast-back-to-narrow-vector
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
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
      %y = memref.load %m[%c1] : memref<8xi32>
      %less = arith.cmpi slt, %x, %y : i32
      %v = scf.if %less -> vector<2xi32> {
        %xs = vector.broadcast %x : i32 to vector<2xi32>
        scf.yield %xs : vector<2xi32>
      } else {
        %ys = vector.broadcast %y : i32 to vector<2xi32>
        scf.yield %ys : vector<2xi32>
      }
      %r = vector.extract %v[1] : i32 from vector<2xi32>
      memref.store %r, %m[%c0] : memref<8xi32>
      gpu.return
    }
  }
}
