// A cast is folded into a subview without a look at the bounds, which the verifier then finds
// exceeded. The subview need never run.
// Area: other
// Origin: campaign
// Confirmed: The verifier of `mlir-opt` refuses the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 63089eb5
// phifuzz: antidote = invalid-ir in * by SubViewOpMemRefCastFolder saying /out-of-bounds/: veto memref.subview from0(memref.cast)
func.func @main(%buffer: memref<2xi32>, %isLong: i1, %x: i32) {
  %any = memref.cast %buffer : memref<2xi32> to memref<?xi32>
  scf.if %isLong {
    %view = memref.subview %any[3] [1] [1] : memref<?xi32> to memref<1xi32, strided<[1], offset: 3>>
    linalg.fill ins(%x : i32) outs(%view : memref<1xi32, strided<[1], offset: 3>>)
  }
  return
}
