// The bug of ../known/acc-capture-update-simplified.mlir, under another id.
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
