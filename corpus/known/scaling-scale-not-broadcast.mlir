// The expansion of a scaling op multiplies by its scale as it is, although the verifier admits a
// scalar scale for a vector.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-expand)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in arith-expand by Scaling*: remove arith.scaling_*
module {
  func.func @main(%arg0: vector<1x1xf32>, %arg1: f32) {
    %0 = arith.scaling_extf %arg0, %arg1 : vector<1x1xf32>, f32 to vector<1x1xf64>
    return
  }
}
