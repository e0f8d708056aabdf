// A reduced dimension of `batch_mmt4d` is dealt out to threads, which all update the same output.
// Area: iree
// Origin: campaign
// Confirmed: By rule: iree-compile itself warns that the tiling is not thread safe, and two threads write one tile. It needs a GPU to run.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-codegen-gpu-distribute-forall|iree-codegen-iree-bufferize-constants showing race: skip if linalg.*mmt4d
func.func @main(%arg0: tensor<2x2x2x2x2xi32>, %arg1: tensor<2x2x2x2x2xi32>) -> tensor<2x2x2x2x2xi32> {
  %cst = arith.constant dense<1> : tensor<2x2x2x2x2xi32>
  %0 = linalg.batch_mmt4d ins(%arg0, %cst : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) outs(%arg1 : tensor<2x2x2x2x2xi32>) -> tensor<2x2x2x2x2xi32>
  return %0 : tensor<2x2x2x2x2xi32>
}
