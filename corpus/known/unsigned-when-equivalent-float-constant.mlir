// When a terminator passes on a float constant, the analysis skips the integers beside it, and the
// pass makes the sign extension of a negative one unsigned.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` has `arith.extui` of a value that becomes -1.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-unsigned-when-equivalent)
// phifuzz: arg0 = 0.0
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [-1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 8d0eb5b6
// phifuzz: antidote = wrong-result in arith-unsigned-when-equivalent|*int-range*: remove scf.while|scf.if|scf.for|scf.index_switch /f(16|32|64)/
func.func @main(%x: f32, %out: memref<1xi64>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %minus = arith.constant -1 : i32
  %one = arith.constant 1.0 : f32
  scf.while (%i = %zero, %f = %x) : (i32, f32) -> (f32) {
    %wide = arith.extsi %i : i32 to i64
    memref.store %wide, %out[%c0] : memref<1xi64>
    %first = arith.cmpi eq, %i, %zero : i32
    scf.condition(%first) %one : f32
  } do {
  ^bb0(%g: f32):
    scf.yield %minus, %g : i32, f32
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module(arith-unsigned-when-equivalent,convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<1xf32>, %arg1: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg1[%c0] : memref<1xi32>
      %1 = memref.load %arg0[%c0] : memref<1xf32>
      %2 = arith.cmpi eq, %0, %0 : i32
      %3:2 = scf.if %2 -> (i8, f32) {
        %c-16_i8 = arith.constant -16 : i8
        %cst = arith.constant 1.000000e+00 : f32
        scf.yield %c-16_i8, %cst : i8, f32
      } else {
        %c1_i8 = arith.constant 1 : i8
        scf.yield %c1_i8, %1 : i8, f32
      }
      %4 = arith.extsi %3#0 : i8 to i32
      memref.store %4, %arg1[%c0] : memref<1xi32>
      gpu.return
    }
  }
}
