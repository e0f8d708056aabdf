// An allocation is hoisted out of an affine.parallel, whose iterations then share it.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output has the allocation above the loop. The iterations of affine.parallel
// may run at once, so they race on it.
// Upstream: https://github.com/llvm/llvm-project/issues/225149
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(buffer-loop-hoisting))
// phifuzz: arg0 = [1, 2, 3, 4]
// phifuzz: expect0 = [1, 2, 3, 4]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 86e9be87
// phifuzz: antidote = wrong-result in buffer-*hoisting showing race: remove memref.alloc* in(affine.parallel)
func.func @main(%m: memref<4xi32>) {
  affine.parallel (%i) = (0) to (4) {
    %scratch = memref.alloc() : memref<i32>
    %x = affine.load %m[%i] : memref<4xi32>
    affine.store %x, %scratch[] : memref<i32>
    %y = affine.load %scratch[] : memref<i32>
    affine.store %y, %m[%i] : memref<4xi32>
  }
  return
}
