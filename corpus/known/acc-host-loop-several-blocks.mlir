// A loop body of several blocks is copied into an scf.for, which may have only one.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-specialize-for-host))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = e4893ddb
// phifuzz: antidote = invalid-ir|crash in acc-specialize-for-host|acc-if-clause-lowering: remove acc.loop blocks
module {
  func.func @main(%arg0: index, %arg1: i64, %arg2: memref<?xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    acc.loop control(%arg3 : i64) = (%arg1 : i64) to (%arg1 : i64)  step (%arg1 : i64) {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      memref.store %cst, %arg2[%arg0] : memref<?xf32>
      acc.yield
    } attributes {auto_ = [#acc.device_type<none>]}
    return
  }
}
