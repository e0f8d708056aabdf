// memref.generic_atomic_rmw on a float is lowered to llvm.cmpxchg, which takes none.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/issues/64493
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(finalize-memref-to-llvm)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 7c627ec5
// phifuzz: antidote = invalid-ir in * by GenericAtomicRMWOpLowering: veto memref.generic_atomic_rmw not /-> \(?(i8|i16|i32|i64|index)\)?$/
func.func @main(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  return
}
