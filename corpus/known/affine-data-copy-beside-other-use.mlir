// When a buffer also has a user that is not affine, its accesses are not redirected to the fast
// buffer. The copy out stays, and puts the old values back.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output stores to the buffer, and then overwrites that element from the copy
// made before.
// Upstream: https://github.com/llvm/llvm-project/issues/217538
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-data-copy-generate))
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 0, 0, 1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-data-copy-generate: remove memref.copy|memref.load|memref.store|memref.atomic_rmw|func.call|linalg.*|vector.* shares(affine.store)
module {
  func.func @main(%arg0: memref<6xi32>, %arg1: memref<6xi32>) {
    %c0 = arith.constant 0 : index
    %0 = affine.load %arg0[3] : memref<6xi32>
    affine.store %0, %arg0[-%c0 + 5] : memref<6xi32>
    memref.copy %arg0, %arg1 : memref<6xi32> to memref<6xi32>
    return
  }
}
