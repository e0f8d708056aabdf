// acc-loop-tiling leaves null operands in a tiled loop whose variables bound a loop inside it.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-loop-tiling))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in acc-loop-tiling: remove acc.loop argument(acc.loop)
module {
  func.func @main(%arg0: i32) {
    acc.loop tile({%arg0 : i32, %arg0 : i32}) control(%arg1 : i32, %arg2 : i32, %arg3 : i32) = (%arg0, %arg0, %arg0 : i32, i32, i32) to (%arg0, %arg0, %arg0 : i32, i32, i32)  step (%arg0, %arg0, %arg0 : i32, i32, i32) {
      acc.loop control(%arg4 : i32) = (%arg2 : i32) to (%arg0 : i32)  step (%arg3 : i32) {
        acc.yield
      } attributes {auto_ = [#acc.device_type<none>]}
      acc.yield
    } attributes {seq = [#acc.device_type<none>]}
    return
  }
}
