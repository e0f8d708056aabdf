// The expansion of maximumf compares and selects, so it does not order -0.0 below 0.0.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives -0.0, where the definitions give 0.0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-expand)
// phifuzz: arg0 = 0.0
// phifuzz: arg1 = -0.0
// phifuzz: result0 = 0.0
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 835d2b00
// phifuzz: antidote = wrong-result in arith-expand: excuse arith.maximumf|arith.minimumf when $0 == 0 and $1 == 0
// phifuzz: antidote = wrong-result in arith-expand showing sign-of-zero: remove arith.maximumf|arith.minimumf /tensor</
func.func @main(%x: f32, %y: f32) -> f32 {
  %r = arith.maximumf %x, %y : f32
  return %r : f32
}
