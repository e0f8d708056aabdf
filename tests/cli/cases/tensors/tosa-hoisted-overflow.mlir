// The sum is moved out of a loop that may not run. If it overflows, nothing uses it.
// phifuzz: pipeline = builtin.module(loop-invariant-code-motion,func.func(tosa-to-scf))
!t = tensor<i32>
func.func @f(%a: !t, %go: tensor<i1>) -> !t {
  %r:2 = tosa.while_loop (%more = %go, %x = %a) : (tensor<i1>, !t) -> (tensor<i1>, !t) {
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%more: tensor<i1>, %x: !t):
    %twice = tosa.add %a, %a : (!t, !t) -> !t
    %stop = tosa.logical_not %more : (tensor<i1>) -> tensor<i1>
    tosa.yield %stop, %twice : tensor<i1>, !t
  }
  return %r#1 : !t
}
