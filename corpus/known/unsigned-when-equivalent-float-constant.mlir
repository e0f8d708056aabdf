// When scf.condition passes on a float constant, the pass takes an integer that the loop carries to
// keep its initial value, and makes its sign extension unsigned.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` has `arith.extui` of a value that becomes -1.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-unsigned-when-equivalent)
// phifuzz: arg0 = 0.0
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [-1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 8d0eb5b6
// phifuzz: antidote = wrong-result in arith-unsigned-when-equivalent|*int-range*: remove scf.while /f(16|32|64)/
func.func @main(%x: f32, %out: memref<1xi64>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %minus = arith.constant -1 : i32
  %one = arith.constant 1.0 : f32
  scf.while (%i = %zero, %f = %x) : (i32, f32) -> (f32) {
    %wide = arith.extsi %i : i32 to i64
    memref.store %wide, %out[%c0] : memref<1xi64>
    %first = arith.cmpi eq, %i, %zero : i32
    scf.condition(%first) %one : f32
  } do {
  ^bb0(%g: f32):
    scf.yield %minus, %g : i32, f32
  }
  return
}
