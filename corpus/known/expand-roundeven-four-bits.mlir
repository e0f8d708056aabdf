// The expansion of `roundeven` takes 0.5 for a normal number, which in f4E2M1FN it is not, so -0.5
// becomes -1.0.
// Area: other
// Origin: campaign
// Confirmed: The output knows a half by an exponent of -1 and no mantissa bit, but 0.5 has one.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = -0.5
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in math-expand-ops: remove math.roundeven /f4E2M1FN|f6E2M3FN/
module {
  func.func @main(%arg0: f4E2M1FN) -> f4E2M1FN {
    %0 = math.roundeven %arg0 : f4E2M1FN
    return %0 : f4E2M1FN
  }
}
