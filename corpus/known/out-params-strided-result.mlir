// For a result with a strided layout, the caller passes a buffer of the plain layout.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(buffer-results-to-out-params)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 318a7d6c
// phifuzz: antidote = invalid-ir in buffer-results-to-out-params saying /operand type mismatch/: remove func.call /-> .*strided/
func.func private @front(%m: memref<3xi32>) -> memref<2xi32, strided<[1]>> {
  %view = memref.subview %m[0] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1]>>
  return %view : memref<2xi32, strided<[1]>>
}
func.func @main(%m: memref<3xi32>) {
  %view = call @front(%m) : (memref<3xi32>) -> memref<2xi32, strided<[1]>>
  return
}
