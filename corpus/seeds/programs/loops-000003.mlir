// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(linalg-specialize-generic-ops,symbol-privatize{exclude=main},convert-linalg-to-parallel-loops,fold-memref-alias-ops)
// phifuzz: entry = @main
module {
  func.func @main(%seed: i32, %scalar: i32, %v0: memref<3x4xi32>, %v1: memref<4xi32>, %v3: memref<3x4xi32>, %v14: memref<3x4xi32>) {
    linalg.copy ins(%v0 : memref<3x4xi32>) outs(%v0 : memref<3x4xi32>)
    %v2 = memref.alloc() : memref<3x4xi32>
    linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%v0, %v1, %v0 : memref<3x4xi32>, memref<4xi32>, memref<3x4xi32>) outs(%v2, %v3 : memref<3x4xi32>, memref<3x4xi32>) {
    ^bb0(%v4: i32, %v5: i32, %v6: i32, %v7: i32, %v8: i32):
      %v9 = arith.subi %scalar, %v4 : i32
      %v10 = arith.subi %v5, %v6 : i32
      %v11 = arith.subi %v10, %v9 : i32
      %v12 = arith.subi %v4, %v5 : i32
      %v13 = arith.addi %v12, %v6 : i32
      linalg.yield %v11, %v13 : i32, i32
    }
    memref.copy %v2, %v14 : memref<3x4xi32> to memref<3x4xi32>
    return
  }
}
