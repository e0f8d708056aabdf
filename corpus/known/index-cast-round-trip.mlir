// A cast from index to a narrow integer and back is folded away, although it drops bits.
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: arg0 = [-2147483648]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module {
  func.func @main(%arg0: memref<8xi32>) -> index {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<8xi32>
    %1 = arith.index_cast %0 : i32 to index
    %2 = arith.index_cast %1 : index to i7
    %3 = arith.extsi %2 : i7 to i32
    %4 = arith.index_cast %3 : i32 to index
    return %4 : index
  }
}
