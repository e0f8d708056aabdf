// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: entry = @main
// phifuzz: arg0 = [3]
// phifuzz: arg1 = [0]
module {
  func.func @main(%arg0: memref<8xi32>, %arg1: memref<15xi32>) {
    %true = arith.constant true
    %c1_i32 = arith.constant 1 : i32
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<8xi32>
    %1 = arith.index_cast %0 : i32 to index
    scf.index_switch %1 
    case 4294967299 {
      scf.if %true {
        memref.store %c1_i32, %arg1[%c0] : memref<15xi32>
      }
      scf.yield
    }
    default {
    }
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: arg1 = [0]
module {
  func.func @main(%arg0: memref<8xi32>, %arg1: memref<2x6xi32>) {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c2, %arg9 = %c1, %arg10 = %c1) threads(%arg5, %arg6, %arg7) in (%arg11 = %c1, %arg12 = %c1, %arg13 = %c1) {
      %block_id_x = gpu.block_id  x
      %0 = memref.load %arg0[%block_id_x] : memref<8xi32>
      %1 = arith.index_cast %0 : i32 to index
      scf.index_switch %1 
      case 4294967297 {
        scf.yield
      }
      case 3 {
        scf.yield
      }
      default {
        %2 = arith.trunci %0 : i32 to i13
        %3 = arith.extui %2 : i13 to i32
        memref.store %3, %arg1[%block_id_x, %c0] : memref<2x6xi32>
      }
      gpu.terminator
    }
    return
  }
}
