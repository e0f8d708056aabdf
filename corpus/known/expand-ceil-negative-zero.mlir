// The expansion of math.ceil loses the sign of a zero.
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = -2147483648
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module {
  func.func @main(%arg0: memref<6x5xi32>, %arg1: i32) {
    %c0 = arith.constant 0 : index
    %0 = arith.bitcast %arg1 : i32 to f32
    %1 = math.ceil %0 : f32
    %2 = arith.bitcast %1 : f32 to i32
    memref.store %2, %arg0[%c0, %c0] : memref<6x5xi32>
    return
  }
}
