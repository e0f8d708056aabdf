// A sum of floats without an accumulator starts from +0.0, which loses the sign of -0.0.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 0, where the definitions give -0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm)
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 994d80e2
// phifuzz: antidote = wrong-result in * by VectorReductionOpConversion showing sign-of-zero: veto vector.reduction /kind<add>/
// phifuzz: antidote = wrong-result in convert-vector-to-llvm by none showing sign-of-zero: remove vector.reduction /kind<add>/
module {
  func.func @main() -> f32 {
    %cst = arith.constant dense<-0.000000e+00> : vector<1xf32>
    %0 = vector.reduction <add>, %cst : vector<1xf32> into f32
    return %0 : f32
  }
}
