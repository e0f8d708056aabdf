// An acc.loop without bounds must hold a loop, and any cleanup may remove that loop.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 83f3587f
// phifuzz: antidote = invalid-ir in * saying /container-like acc.loop/: remove acc.loop /operandSegmentSizes = array<i32: 0,/
func.func @f(%n: index) {
  acc.loop {
    scf.for %i = %n to %n step %n {
    }
    acc.yield
  } attributes {seq = [#acc.device_type<none>]}
  return
}
