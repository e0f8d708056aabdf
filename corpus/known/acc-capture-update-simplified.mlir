// An atomic update is erased, or turned into a write, even within a capture, which needs two ops in
// a certain order.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 8641d595
// phifuzz: antidote = invalid-ir|crash in * on acc.atomic.*: remove acc.atomic.capture child(acc.atomic.update)
module {
  func.func @main(%arg0: memref<i32>, %arg1: memref<i32>) {
    %c0_i32 = arith.constant 0 : i32
    acc.atomic.capture {
      acc.atomic.update %arg0 : memref<i32> {
      ^bb0(%arg2: i32):
        acc.yield %c0_i32 : i32
      }
      acc.atomic.read %arg1 = %arg0 : memref<i32>, memref<i32>, i32
    }
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
module {
  func.func @main() {
    %alloca = memref.alloca() : memref<i32>
    %alloca_0 = memref.alloca() : memref<i32>
    acc.atomic.capture {
      acc.atomic.update %alloca : memref<i32> {
      ^bb0(%arg0: i32):
        acc.yield %arg0 : i32
      }
      acc.atomic.read %alloca_0 = %alloca : memref<i32>, memref<i32>, i32
    }
    return
  }
}
