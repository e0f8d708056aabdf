// Under an approximation the exponent is undecided, and so is whether the source divides by zero.
// phifuzz: pipeline = builtin.module(test-math-polynomial-approximation)
// phifuzz: arg0 = -2.0
// phifuzz: arg1 = 0
func.func @main(%x: f16, %base: i1) -> i1 {
  %0 = math.acosh %x : f16
  %1 = math.isnan %0 : f16
  %2 = math.ipowi %base, %1 : i1
  return %2 : i1
}
