// A copy into the fast buffer is put at the start of the block, above the value that its bounds
// use.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-data-copy-generate))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in affine-data-copy-generate saying /dominate/: remove affine.load|affine.store from(arith.index_cast|affine.apply|memref.dim) not from(* /-> \(memref/)
module {
  func.func @main(%arg0: i32, %arg1: memref<1xi32>, %arg2: memref<1x1xi32>) {
    %c0 = arith.constant 0 : index
    %0 = affine.load %arg1[2] : memref<1xi32>
    %1 = arith.index_cast %arg0 : i32 to index
    %2 = affine.load %arg2[symbol(%c0) * 2 - 2, (symbol(%1) ceildiv 2) floordiv 2] : memref<1x1xi32>
    return
  }
}
