// Fusion dies while it subtracts two sets, when the consumer's bound holds a symbol.
// Area: other
// Origin: campaign
// Confirmed: It depends on the heap.
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion{maximal=true}))
// phifuzz: finds = crash
// phifuzz: releases = 22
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
