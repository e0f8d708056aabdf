// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
!t = tensor<2x2xi32>
func.func @main(%a: !t, %b: !t) -> !t {
  %two = "tosa.const"() <{values = dense<2> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %larger = tosa.maximum %a, %b : (!t, !t) -> !t
  %quarter = tosa.arithmetic_right_shift %larger, %two {round = true} : (!t, tensor<1x1xi32>) -> !t
  %r = tosa.bitwise_not %quarter : (!t) -> !t
  return %r : !t
}
