// lavapipe 22.3 loses a value that is loaded in a loop's header and used after the loop.
// Area: driver
// Origin: campaign
// Confirmed: Mesa 26.2 gets it right.
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [3, 2, 1, 3, 1, 1, 1, 3]
// phifuzz: arg1 = [1.0, 3.0, 2.0, 3.0, 2.0, 2.0, 3.0, 2.0]
// phifuzz: arg2 = [-99.0, -99.0, -99.0, -99.0]
// phifuzz: finds = wrong-result
// phifuzz: driver = llvmpipe
// phifuzz: id = e6ee9504
// phifuzz: antidote = wrong-result in llvmpipe: remove spirv.Load parent(spirv.mlir.loop) before(spirv.BranchConditional)
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32>, %arg1: memref<8xf32>, %arg2: memref<4xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %cst = arith.constant 1.000000e+00 : f32
      %c0 = arith.constant 0 : index
      %c0_i32 = arith.constant 0 : i32
      %0 = scf.while (%arg3 = %cst) : (f32) -> f32 {
        %1 = memref.load %arg0[%c0] : memref<8xi32>
        %2 = memref.load %arg1[%c0] : memref<8xf32>
        %3 = arith.cmpi eq, %1, %c0_i32 : i32
        scf.condition(%3) %2 : f32
      } do {
      ^bb0(%arg3: f32):
        scf.yield %arg3 : f32
      }
      memref.store %0, %arg2[%c0] : memref<4xf32>
      gpu.return
    }
  }
}
