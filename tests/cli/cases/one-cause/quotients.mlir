// phifuzz: pipeline = builtin.module(convert-linalg-to-parallel-loops)
// phifuzz: entry = @main
#map = affine_map<()[s0] -> (((s0 floordiv s0) floordiv s0) floordiv s0)>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @main(%arg0: i32, %arg1: memref<5xi32>) {
    %cst = arith.constant dense<1> : tensor<5xi32>
    %0 = arith.index_cast %arg0 : i32 to index
    %1 = affine.apply #map()[%0]
    %2 = scf.for %arg2 = %1 to %1 step %1 iter_args(%arg3 = %cst) -> (tensor<5xi32>) {
      scf.yield %arg3 : tensor<5xi32>
    }
    bufferization.materialize_in_destination %2 in writable %arg1 : (tensor<5xi32>, memref<5xi32>) -> ()
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
#map = affine_map<()[s0] -> (((s0 ceildiv s0) ceildiv s0) ceildiv s0 - 1)>
module {
  func.func @main(%arg0: i32) {
    %cst = arith.constant dense<1.000000e+00> : tensor<1x4x1x1x2x1x1xf32>
    %0 = arith.index_cast %arg0 : i32 to index
    %cst_0 = arith.constant 1.000000e+00 : f32
    %1 = affine.apply #map()[%0]
    %inserted = tensor.insert %cst_0 into %cst[%0, %0, %0, %0, %0, %0, %1] : tensor<1x4x1x1x2x1x1xf32>
    return
  }
}
