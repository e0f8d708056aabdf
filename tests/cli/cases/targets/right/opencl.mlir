// The instructions of OpenCL.std, each held to the op that it stands for.
// phifuzz: pipeline = builtin.module(gpu.module(convert-math-to-spirv),convert-gpu-to-spirv{use-64bit-index},gpu.module(spirv.module(spirv-lower-abi-attrs,spirv-update-vce)))
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int64], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%x: f32, %y: f32, %i: i32, %j: i32, %floats: memref<27xf32>, %words: memref<5xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c4 = arith.constant 4 : index
      %c5 = arith.constant 5 : index
      %c6 = arith.constant 6 : index
      %c7 = arith.constant 7 : index
      %c8 = arith.constant 8 : index
      %c9 = arith.constant 9 : index
      %c10 = arith.constant 10 : index
      %c11 = arith.constant 11 : index
      %c12 = arith.constant 12 : index
      %c13 = arith.constant 13 : index
      %c14 = arith.constant 14 : index
      %c15 = arith.constant 15 : index
      %c16 = arith.constant 16 : index
      %c17 = arith.constant 17 : index
      %c18 = arith.constant 18 : index
      %c19 = arith.constant 19 : index
      %c20 = arith.constant 20 : index
      %c21 = arith.constant 21 : index
      %c22 = arith.constant 22 : index
      %c23 = arith.constant 23 : index
      %c24 = arith.constant 24 : index
      %c25 = arith.constant 25 : index
      %c26 = arith.constant 26 : index
      %f0 = math.absf %x : f32
      memref.store %f0, %floats[%c0] : memref<27xf32>
      %f1 = math.ceil %x : f32
      memref.store %f1, %floats[%c1] : memref<27xf32>
      %f2 = math.floor %x : f32
      memref.store %f2, %floats[%c2] : memref<27xf32>
      %f3 = math.roundeven %x : f32
      memref.store %f3, %floats[%c3] : memref<27xf32>
      %f4 = math.round %x : f32
      memref.store %f4, %floats[%c4] : memref<27xf32>
      %f5 = math.sqrt %x : f32
      memref.store %f5, %floats[%c5] : memref<27xf32>
      %f6 = math.rsqrt %x : f32
      memref.store %f6, %floats[%c6] : memref<27xf32>
      %f7 = math.exp %x : f32
      memref.store %f7, %floats[%c7] : memref<27xf32>
      %f8 = math.log %x : f32
      memref.store %f8, %floats[%c8] : memref<27xf32>
      %f9 = math.erf %x : f32
      memref.store %f9, %floats[%c9] : memref<27xf32>
      %f10 = math.sin %x : f32
      memref.store %f10, %floats[%c10] : memref<27xf32>
      %f11 = math.cos %x : f32
      memref.store %f11, %floats[%c11] : memref<27xf32>
      %f12 = math.tan %x : f32
      memref.store %f12, %floats[%c12] : memref<27xf32>
      %f13 = math.asin %x : f32
      memref.store %f13, %floats[%c13] : memref<27xf32>
      %f14 = math.acos %x : f32
      memref.store %f14, %floats[%c14] : memref<27xf32>
      %f15 = math.atan %x : f32
      memref.store %f15, %floats[%c15] : memref<27xf32>
      %f16 = math.sinh %x : f32
      memref.store %f16, %floats[%c16] : memref<27xf32>
      %f17 = math.cosh %x : f32
      memref.store %f17, %floats[%c17] : memref<27xf32>
      %f18 = math.tanh %x : f32
      memref.store %f18, %floats[%c18] : memref<27xf32>
      %f19 = math.asinh %x : f32
      memref.store %f19, %floats[%c19] : memref<27xf32>
      %f20 = math.acosh %x : f32
      memref.store %f20, %floats[%c20] : memref<27xf32>
      %f21 = math.atanh %x : f32
      memref.store %f21, %floats[%c21] : memref<27xf32>
      %f22 = math.powf %x, %y : f32
      memref.store %f22, %floats[%c22] : memref<27xf32>
      %f23 = math.atan2 %x, %y : f32
      memref.store %f23, %floats[%c23] : memref<27xf32>
      %f24 = math.fma %x, %y, %x : f32
      memref.store %f24, %floats[%c24] : memref<27xf32>
      %f25 = arith.maxnumf %x, %y : f32
      memref.store %f25, %floats[%c25] : memref<27xf32>
      %f26 = arith.minnumf %x, %y : f32
      memref.store %f26, %floats[%c26] : memref<27xf32>
      %w0 = math.absi %i : i32
      memref.store %w0, %words[%c0] : memref<5xi32>
      %w1 = arith.maxsi %i, %j : i32
      memref.store %w1, %words[%c1] : memref<5xi32>
      %w2 = arith.minsi %i, %j : i32
      memref.store %w2, %words[%c2] : memref<5xi32>
      %w3 = arith.maxui %i, %j : i32
      memref.store %w3, %words[%c3] : memref<5xi32>
      %w4 = arith.minui %i, %j : i32
      memref.store %w4, %words[%c4] : memref<5xi32>
      gpu.return
    }
  }
}
