// The lowering of scf.index_switch cuts the selector and the cases to 32 bits.
// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: entry = @main
// phifuzz: arg0 = [3]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module {
  func.func @main(%arg0: memref<8xi32>, %arg1: memref<7xi32>) {
    %c1_i32 = arith.constant 1 : i32
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<8xi32>
    %1 = arith.index_cast %0 : i32 to index
    scf.index_switch %1
    case 4294967299 {
      scf.yield
    }
    case 3 {
      %2 = memref.atomic_rmw maxu %c1_i32, %arg1[%1] : (i32, memref<7xi32>) -> i32
      scf.yield
    }
    default {
    }
    return
  }
}
