// The expansion of math.round adds a half and truncates. For the float just below a half, that sum
// rounds up to one.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 1.0, where the definitions give 0.0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: arg0 = 0.49999997
// phifuzz: result0 = 0.0
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 61ce0e55
// phifuzz: antidote = wrong-result in math-expand-ops: excuse math.round|math.roundeven when $0 > 0.499 and $0 < 0.5 or $0 < -0.499 and $0 > -0.5
// phifuzz: antidote = wrong-result in math-expand-ops showing wrong-number: remove math.round|math.roundeven /tensor</
func.func @main(%x: f32) -> f32 {
  %r = math.round %x : f32
  return %r : f32
}
