// Under a truncation the canonicalizer makes a signed shift unsigned, and keeps the nsw that held
// only for the signed one.
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: arg0 = [-1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module {
  func.func @main(%arg0: memref<8xi64>, %arg1: memref<8x3xi32>) {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<8xi64>
    %c32_i64 = arith.constant 32 : i64
    %1 = arith.shrsi %0, %c32_i64 : i64
    %2 = arith.trunci %1 overflow<nsw> : i64 to i32
    memref.store %2, %arg1[%c0, %c0] : memref<8x3xi32>
    return
  }
}
