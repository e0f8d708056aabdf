// phifuzz: pipeline = builtin.module(lower-affine,arith-int-range-narrowing{int-bitwidths-supported=16,32})
// phifuzz: entry = @main
// phifuzz: arg0 = -1024
// phifuzz: arg1 = [0]
module {
  func.func @main(%arg0: i32, %arg1: memref<4x3xi32>) {
    %c1_i32 = arith.constant 1 : i32
    %c0 = arith.constant 0 : index
    %0 = affine.parallel (%arg2) = (3) to (6) reduce ("muli") -> (i32) {
      affine.yield %arg0 : i32
    }
    %1 = arith.cmpi eq, %0, %c1_i32 : i32
    %2 = arith.select %1, %c1_i32, %0 : i32
    %3 = arith.remsi %2, %2 : i32
    affine.store %3, %arg1[%c0, %c0] : memref<4x3xi32>
    return
  }
}
