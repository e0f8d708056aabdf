// Which dimensions a subview drops is worked out from strides. That goes wrong where several have
// one element and a step is not 1.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// phifuzz: pipeline = builtin.module(expand-strided-metadata)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
func.func @main(%m: memref<2x1xi32>, %from: memref<1xi32>) {
  %view = memref.subview %m[0, 0] [1, 1] [1, 2] : memref<2x1xi32> to memref<1xi32, strided<[1]>>
  memref.copy %from, %view : memref<1xi32> to memref<1xi32, strided<[1]>>
  return
}
