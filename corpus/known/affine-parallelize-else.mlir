// A loop in the else branch of an affine.if is made parallel although all its iterations update
// one element.
// phifuzz: pipeline = builtin.module(convert-linalg-to-affine-loops,func.func(affine-loop-tile{tile-size=4 separate=true},affine-parallelize))
// phifuzz: arg0 = [1, 1, 1, 1, 1, 1, 1]
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [7]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
func.func @main(%x: memref<7xi32>, %out: memref<i32>) {
  linalg.dot ins(%x, %x : memref<7xi32>, memref<7xi32>) outs(%out : memref<i32>)
  return
}
