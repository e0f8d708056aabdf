// The expansion of a truncation to f4E2M1FN rounds ties away from zero, where its own comment
// promises ties to even.
// Area: other
// Origin: sample
// Confirmed: mlir-runner gives 3 for 2.5, where the definitions give 2.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-expand{include-f4e2m1})
// phifuzz: entry = @f
// phifuzz: arg0 = 2.5
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in arith-expand with /f4e2m1/ showing wrong-number: remove arith.truncf|arith.scaling_truncf /f4E2M1FN/
module {
  func.func @f(%arg0: f32) -> f4E2M1FN {
    %0 = arith.truncf %arg0 : f32 to f4E2M1FN
    return %0 : f4E2M1FN
  }
}
