// Folding a subview into a load uses the dropped dimensions although they could not be worked out.
// The cause is that of subview-dropped-dims-with-steps.
// Area: other
// Origin: campaign
// Confirmed: It depends on the heap.
// phifuzz: pipeline = builtin.module(fold-memref-alias-ops)
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @main(%m: memref<1x2xi32>, %i: index) -> i32 {
  %view = memref.subview %m[0, 1] [1, 1] [2, 3] : memref<1x2xi32> to memref<1xi32, strided<[4], offset: 1>>
  %x = memref.load %view[%i] : memref<1xi32, strided<[4], offset: 1>>
  return %x : i32
}
