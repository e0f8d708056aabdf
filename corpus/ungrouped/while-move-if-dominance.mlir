// Probably the bug of ../known/while-move-if-same-value-twice.mlir, under another id.
// phifuzz: pipeline = builtin.module(convert-scf-to-cf,lift-cf-to-scf,int-range-optimizations,canonicalize)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
module {
  func.func @f0(%arg0: i32) -> i32 {
    %true = arith.constant true
    %c1_i32 = arith.constant 1 : i32
    %0:2 = scf.while (%arg1 = %arg0, %arg2 = %arg0) : (i32, i32) -> (i32, i32) {
      scf.condition(%true) %arg1, %arg2 : i32, i32
    } do {
    ^bb0(%arg1: i32, %arg2: i32):
      scf.yield %arg2, %c1_i32 : i32, i32
    }
    return %0#0 : i32
  }
  func.func @main() {
    return
  }
}
