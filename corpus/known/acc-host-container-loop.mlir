// acc-specialize-for-host dies converting an acc.loop that has no bounds of its own to scf.for.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-specialize-for-host))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 70d17b1d
// phifuzz: antidote = crash in acc-specialize-for-host|acc-if-clause-lowering: remove acc.loop /operandSegmentSizes = array<i32: 0,/
module {
  func.func @main(%arg0: index) {
    acc.loop {
      scf.for %arg1 = %arg0 to %arg0 step %arg0 {
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    return
  }
}
