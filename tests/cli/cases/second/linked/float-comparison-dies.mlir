// A sum is compared with a constant.
// Beside: cmpf-false-of-int-to-float
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main(%a: f32, %b: f32) -> i1 {
  %one = arith.constant 1.0 : f32
  %sum = arith.addf %a, %b : f32
  %r = arith.cmpf olt, %sum, %one : f32
  return %r : i1
}
