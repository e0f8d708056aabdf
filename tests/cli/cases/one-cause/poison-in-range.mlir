// phifuzz: pipeline = builtin.module(remove-dead-values,arith-int-range-narrowing{int-bitwidths-supported=8,16,32})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
module {
  func.func @main(%arg0: memref<8xi32>, %arg1: memref<8xi32>) {
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    %0 = memref.load %arg0[%c0] : memref<8xi32>
    %1 = arith.extui %c1_i32 : i32 to i64
    %2 = arith.trunci %0 : i32 to i1
    %3 = scf.if %2 -> (i64) {
      scf.yield %1 : i64
    } else {
      memref.store %c1_i32, %arg1[%c0] : memref<8xi32>
      scf.yield %1 : i64
    }
    %c32_i64 = arith.constant 32 : i64
    %4 = arith.shrui %1, %c32_i64 : i64
    %5 = arith.trunci %4 : i64 to i32
    memref.store %5, %arg1[%c0] : memref<8xi32>
    return
  }
}
