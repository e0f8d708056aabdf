// Flattening an allocation with a dynamic extent drops its size operand.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(flatten-memref)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 7e9c15b2
// phifuzz: antidote = invalid-ir in flatten-memref saying /dynamic sizes/: remove memref.alloc* /\?/
func.func @main(%n: index, %out: memref<3x4xi32>) {
  %m = memref.alloc(%n) : memref<3x?xi32>
  memref.copy %m, %out : memref<3x?xi32> to memref<3x4xi32>
  return
}
