// Tiling a loop whose worker clause has an operand leaves IR that the verifier dies on.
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
