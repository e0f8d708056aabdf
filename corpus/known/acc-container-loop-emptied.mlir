// A dead loop is erased even within an acc.loop without bounds, which must hold one.
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
func.func @f(%n: index) {
  acc.loop {
    scf.for %i = %n to %n step %n {
    }
    acc.yield
  } attributes {seq = [#acc.device_type<none>]}
  return
}
