// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(func.func(affine-loop-tile{tile-size=4 separate=true}),arith-int-range-narrowing{int-bitwidths-supported=16,32},math-sincos-fusion,control-flow-sink,int-range-optimizations)
// phifuzz: entry = @main
module {
  func.func @main(%seed: i32, %scalar: f32, %v0: memref<3x3xf32>) {
    %v1 = memref.alloc() : memref<3x3xf32>
    affine.for %v2 = 0 to 3 step 1 {
      affine.parallel (%v3) = (0) to (3) step (1) {
        %v5 = affine.load %v0[%v2, %v3] : memref<3x3xf32>
        %v6 = arith.constant 0x40700000 : f32
        %v7 = arith.subf %v6, %v5 : f32
        %v8 = arith.constant 0x7FC00000 : f32
        %v9 = arith.mulf %scalar, %v8 : f32
        %v10 = arith.addf %v7, %v9 : f32
        affine.store %v10, %v1[%v2, %v3] : memref<3x3xf32>
      }
    }
    %v11 = arith.constant 3 : i32
    %v12 = arith.andi %seed, %v11 : i32
    %v13 = arith.index_cast %v12 : i32 to index
    affine.for %v14 = 0 to 3 step 1 {
      %v15 = affine.load %v1[%v14, %v14] : memref<3x3xf32>
      %v16 = arith.mulf %v15, %v15 : f32
      affine.store %v16, %v0[%v14, (symbol(%v13) * 2) mod 3] : memref<3x3xf32>
    }
    return
  }
}
