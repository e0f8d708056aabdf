// acc-implicit-data dies on an !llvm.ptr that a compute construct uses without a data clause.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/issues/205284
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(acc-implicit-data)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = dc6e05cc
// phifuzz: antidote = crash in acc-implicit-data: remove * /: \(.*llvm.ptr.*\) ->/ in(acc.parallel|acc.serial|acc.kernels|acc.kernel_environment)
module {
  func.func @main(%arg0: !llvm.ptr) {
    acc.kernels {
      %c0_i64 = arith.constant 0 : i64
      %0 = llvm.alloca %c0_i64 x i32 : (i64) -> !llvm.ptr
      acc.atomic.read %0 = %arg0 : !llvm.ptr, !llvm.ptr, i32
      acc.terminator
    }
    return
  }
}
