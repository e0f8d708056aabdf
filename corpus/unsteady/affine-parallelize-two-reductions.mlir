// Parallelization dies on a loop with two reductions.
// Area: other
// Origin: campaign
// Confirmed: It depends on the heap.
// phifuzz: pipeline = builtin.module(sroa,func.func(affine-parallelize{max-nested=2 parallel-reductions=true},affine-loop-invariant-code-motion),lower-affine,math-expand-ops,mem2reg,math-expand-ops,scf-parallel-for-to-nested-fors)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 1dfd2660
// phifuzz: antidote = crash in affine-parallelize with /parallel-reductions/ showing bad-memory: remove affine.for results from(affine.for)
module {
  func.func @main(%seed: i32, %scalar: i32, %v0: memref<4xi32>, %v37: memref<i32>) {
    %v3 = affine.for %v1 = 0 to 6 step 1 iter_args(%v2 = %scalar) -> (i32) {
      %v4 = affine.load %v0[2] : memref<4xi32>
      %v5 = arith.addi %v2, %v4 : i32
      affine.yield %v5 : i32
    }
    %v6 = arith.constant 3 : i32
    %v7 = arith.andi %seed, %v6 : i32
    %v8 = arith.constant 1 : i32
    %v9 = arith.addi %v7, %v8 : i32
    %v10 = arith.index_cast %v9 : i32 to index
    affine.for %v11 = 0 to 3 step 1 {
      %v12 = affine.load %v0[%v11] : memref<4xi32>
      %v13 = arith.muli %v3, %v12 : i32
      %v14, %v15 = arith.addui_extended %v13, %v13 : i32, i1
      %v16 = arith.extui %v15 : i1 to i32
      %v17 = arith.addi %v14, %v16 : i32
      affine.store %v17, %v0[%v11] : memref<4xi32>
    }
    %v20, %v22 = affine.for %v18 = 1 to 1 step 1 iter_args(%v19 = %v3, %v21 = %v3) -> (i32, i32) {
      %v23 = affine.load %v0[symbol(%v10) + -1] : memref<4xi32>
      %v25 = arith.constant 0 : i32
      %v27, %v29 = affine.for %v24 = 0 to 6 step 1 iter_args(%v26 = %v25, %v28 = %v23) -> (i32, i32) {
        %v30 = affine.load %v0[symbol(%v10) + -1] : memref<4xi32>
        %v31 = arith.addi %v28, %v30 : i32
        affine.store %v31, %v0[1] : memref<4xi32>
        affine.store %v3, %v0[1] : memref<4xi32>
        %v32 = arith.constant -5 : i32
        %v33 = arith.addi %v26, %v32 : i32
        affine.yield %v33, %v30 : i32, i32
      }
      %v34 = arith.subi %v27, %v29 : i32
      %v35 = arith.addi %v19, %v34 : i32
      %v36 = arith.andi %v21, %v3 : i32
      affine.yield %v35, %v36 : i32, i32
    }
    %v38 = arith.addi %v20, %v22 : i32
    affine.store %v38, %v37[] : memref<i32>
    return
  }
}

// -----
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: pipeline = builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// phifuzz: entry = @main
module {
  func.func @main(%arg0: i32, %arg1: i32) {
    %0 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg0) -> (i32) {
      %2 = arith.addi %arg3, %arg1 : i32
      affine.yield %2 : i32
    }
    %1 = affine.for %arg2 = 0 to 3 iter_args(%arg3 = %0) -> (i32) {
      %2 = arith.addi %arg3, %0 : i32
      affine.yield %2 : i32
    }
    return
  }
}
