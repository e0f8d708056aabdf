// A reduction of dynamic length is left to the first lane, with the barrier in its loop.
// Area: iree
// Origin: campaign
// Confirmed: By rule: after the pass, a `gpu.barrier` stands in an `scf.if` that only one
// invocation enters.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=adreno})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: shape1 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-codegen-vector-reduction-to-gpu showing undefined-behaviour: skip if linalg.*|tosa.* /\?/
module {
  func.func @main(%arg0: tensor<?x?xf16>, %arg1: tensor<?xf16>) -> tensor<?xf16> {
    %reduced = linalg.reduce { arith.maxnumf } ins(%arg0 : tensor<?x?xf16>) outs(%arg1 : tensor<?xf16>) dimensions = [1] 
    return %reduced : tensor<?xf16>
  }
}
