// memref.atomic_rmw is lowered to llvm.atomicrmw also on integers that LLVM has no atomics for.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(finalize-memref-to-llvm)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 96987de1
// phifuzz: antidote = invalid-ir in * by AtomicRMWOpLowering: veto memref.atomic_rmw not /-> \(?(i8|i16|i32|i64|f16|bf16|f32|f64)\)?$/
func.func @main(%flag: i1, %m: memref<i1>) {
  %0 = memref.atomic_rmw andi %flag, %m[] : (i1, memref<i1>) -> i1
  return
}
