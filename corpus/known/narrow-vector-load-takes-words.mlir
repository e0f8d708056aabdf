// Emulated i8 and i16 elements are packed into words, but vector.load and vector.store move one
// word for each lane.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` loads a `vector<4xi32>`, whose lane 1 is bytes
// 4 to 7 and not byte 1.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv)
// phifuzz: arg0 = [0, 1, 2, 3, 4]
// phifuzz: arg1 = [7]
// phifuzz: expect1 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 8b084ced
// phifuzz: antidote = wrong-result|invalid-ir in *-to-spirv: remove vector.load|vector.store /x(i1|i8|i16|f16)[,>]/
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main(%bytes: memref<16xi8>, %out: memref<1xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %lanes = vector.load %bytes[%c0] : memref<16xi8>, vector<4xi8>
      %lane = vector.extract %lanes[1] : i8 from vector<4xi8>
      %r = arith.extsi %lane : i8 to i32
      memref.store %r, %out[%c0] : memref<1xi32>
      gpu.return
    }
  }
}
