// The bug of ../known/acc-tiling-level-operands.mlir, under another id.
// phifuzz: pipeline = builtin.module(func.func(acc-loop-tiling))
// phifuzz: finds = crash
// phifuzz: releases = 22
module {
  func.func @main(%arg0: i64, %arg1: i64) {
    acc.loop worker(%arg0 : i64) tile({%arg0 : i64}) control(%arg2 : i64) = (%arg1 : i64) to (%arg1 : i64)  step (%arg1 : i64) {
      acc.yield
    } attributes {auto_ = [#acc.device_type<none>]}
    return
  }
}
