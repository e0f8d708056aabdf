// The expansion of math.ctlz halves the width at each step, which is right only for a power of
// two.
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module {
  func.func @main(%arg0: memref<12xi32>) {
    %c1_i32 = arith.constant 1 : i32
    %c0 = arith.constant 0 : index
    %0 = arith.extsi %c1_i32 : i32 to i63
    %1 = math.ctlz %0 : i63
    %2 = arith.trunci %1 : i63 to i32
    memref.store %2, %arg0[%c0] : memref<12xi32>
    return
  }
}
