// Fusion dies while it subtracts two sets, when the consumer's bound holds a symbol.
// Area: other
// Origin: campaign
// Confirmed: It depends on the heap.
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion{maximal=true}))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|hang in affine-loop-fusion: remove affine.for /BoundMap = affine_map<\([^)]*\)\[/
func.func @main(%x: i32, %m: memref<3x3x4xi32>) {
  %c0 = arith.constant 0 : index
  %n = arith.index_cast %x : i32 to index
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 3 {
      affine.for %k = 0 to 4 {
        affine.store %x, %m[%i, %j, %k] : memref<3x3x4xi32>
      }
    }
  }
  affine.for %i = 1 to min affine_map<()[n] -> (3, n + 2)>()[%n] {
    %y = affine.load %m[%i, %i ceildiv 8, %c0] : memref<3x3x4xi32>
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll-jam,affine-loop-invariant-code-motion,affine-loop-fusion{mode=sibling maximal=true}),lower-affine,mem2reg,scf-parallel-loop-fusion,cse)
// phifuzz: entry = @main
// phifuzz: shape4 = [5, 5]
// phifuzz: finds = crash
// phifuzz: releases = 22
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: memref<3xi32>, %arg3: memref<5x5xi32>, %arg4: memref<5x?xi32>) {
    affine.for %arg5 = 0 to 3 {
      affine.for %arg6 = 1 to 5 {
        %4 = affine.load %arg2[-%arg5 + 2] : memref<3xi32>
        %5 = affine.load %arg3[%arg5, %arg5] : memref<5x5xi32>
        %c0_i32 = arith.constant 0 : i32
        %6 = arith.cmpi slt, %c0_i32, %c0_i32 : i32
        %c-1772086304_i32 = arith.constant -1772086304 : i32
        %7 = arith.cmpi sgt, %c-1772086304_i32, %4 : i32
        %8 = arith.extsi %6 : i1 to i32
        %9 = arith.subi %5, %8 : i32
        %10 = arith.extsi %7 : i1 to i32
        %11 = arith.subi %9, %10 : i32
        affine.store %11, %arg2[-%arg5 + 2] : memref<3xi32>
      }
      %2 = arith.addi %arg1, %arg1 : i32
      %c-1_i32 = arith.constant -1 : i32
      %low, %high = arith.mulsi_extended %2, %c-1_i32 : i32
      %3 = arith.subi %low, %high : i32
      affine.store %3, %arg2[-%arg5 + 2] : memref<3xi32>
    }
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.andi %arg0, %c1_i32 : i32
    %1 = arith.index_cast %0 : i32 to index
    %c5 = arith.constant 5 : index
    %alloc = memref.alloc(%c5, %c5) : memref<?x?xi32>
    %c0 = arith.constant 0 : index
    %dim = memref.dim %alloc, %c0 : memref<?x?xi32>
    %c1 = arith.constant 1 : index
    %dim_0 = memref.dim %alloc, %c1 : memref<?x?xi32>
    affine.for %arg5 = 0 to %dim {
      affine.for %arg6 = 0 to %dim_0 {
        %2 = memref.load %arg3[%arg5, %arg6] : memref<5x5xi32>
        %3 = affine.load %arg3[%arg5, %arg6] : memref<5x5xi32>
        %4 = arith.addi %2, %3 : i32
        affine.store %4, %alloc[%arg5, %arg6] : memref<?x?xi32>
      }
    }
    memref.copy %alloc, %arg4 : memref<?x?xi32> to memref<5x?xi32>
    return
  }
}
