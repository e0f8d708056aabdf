// acc-loop-tiling dies on a tiled acc.loop that has no bounds of its own.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-loop-tiling))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = aba638ba
// phifuzz: antidote = crash in acc-loop-tiling by ACCLoopTilingImpl: veto acc.loop /operandSegmentSizes = array<i32: 0,/
module {
  func.func @main(%arg0: index) {
    acc.loop tile({%arg0 : index}) {
      scf.for %arg1 = %arg0 to %arg0 step %arg0 {
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    return
  }
}
