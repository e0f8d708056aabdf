// A masked maximumf reduction fills the lanes that are off with the negative number nearest to
// zero.
// Area: other
// Origin: sample
// Confirmed: mlir-runner gives -1.4e-45, where the definitions give -3.
// Upstream: https://github.com/llvm/llvm-project/pull/222275
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm)
// phifuzz: arg0 = [-8.0, -3.0, 5.0, 6.0]
// phifuzz: arg1 = 2
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 3cbe109f
// phifuzz: antidote = wrong-result in * by MaskedReductionOpConversion: remove vector.mask child(vector.reduction /m(ax|in)imumf/)
func.func @f(%v: vector<4xf32>, %n: index) -> f32 {
  %m = vector.create_mask %n : vector<4xi1>
  %r = vector.mask %m { vector.reduction <maximumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}
