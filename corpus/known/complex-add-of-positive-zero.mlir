// A complex sum with +0.0 is folded to its other operand, although -0.0 + 0.0 is +0.0.
// Area: other
// Origin: sample
// Confirmed: The output returns its argument.
// Upstream: https://github.com/llvm/llvm-project/pull/212751
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: arg0 = -0.0
// phifuzz: arg1 = 2.0
// phifuzz: antidote = wrong-result in * by fold on complex.add showing sign-of-zero: remove complex.add in(func.func holds(complex.constant))
func.func @f(%re: f32, %im: f32) -> f32 {
  %z = complex.create %re, %im : complex<f32>
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %s = complex.add %z, %zero : complex<f32>
  %r = complex.re %s : complex<f32>
  return %r : f32
}
