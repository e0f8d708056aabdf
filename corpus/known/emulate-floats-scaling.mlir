// The emulation of floats widens the input of `scaling_extf` to the type of its result.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-emulate-unsupported-floats{source-types=f16,bf16,f8E5M2,f8E4M3FN,f6E3M2FN,f4E2M1FN})
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in arith-emulate-unsupported-floats: remove arith.scaling_*
module {
  func.func @main(%arg0: vector<1xbf16>, %arg1: vector<1xf32>) {
    %0 = arith.scaling_extf %arg0, %arg1 : vector<1xbf16>, vector<1xf32> to vector<1xf32>
    return
  }
}
