// The expansion of math.ceil loses the sign of a zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 0.0, where the definitions give -0.0.
// Upstream: https://github.com/llvm/llvm-project/issues/218111
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: arg0 = -0.0
// phifuzz: result0 = -0.0
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 44f2139a
// phifuzz: antidote = wrong-result in math-expand-ops: excuse math.ceil when $0 <= 0 and $0 > -1
// phifuzz: antidote = wrong-result in math-expand-ops showing sign-of-zero: remove math.ceil /tensor</
func.func @main(%x: f32) -> f32 {
  %r = math.ceil %x : f32
  return %r : f32
}
