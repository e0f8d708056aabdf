// The expansion of `roundeven` computes its type's exponent bias from the exponent's width, which
// is one too small for the FNUZ types, so -0.5 becomes -1.0.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` subtracts 15 from the exponent of f8E5M2FNUZ,
// whose bias is 16.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = -0.5
// phifuzz: finds = wrong-result
// phifuzz: id = 4b615946
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in math-expand-ops: remove math.roundeven /FNUZ/
module {
  func.func @main(%arg0: f8E5M2FNUZ) -> f8E5M2FNUZ {
    %0 = math.roundeven %arg0 : f8E5M2FNUZ
    return %0 : f8E5M2FNUZ
  }
}
