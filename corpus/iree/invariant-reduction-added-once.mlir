// Vectorization adds a value that does not depend on the reduced loop once, not once for each trip.
// Area: iree
// Origin: campaign
// Confirmed: By rule: the vectorized kernel adds 1 where the source adds it twice. It needs a GPU to run.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda iree-opt-level=O3})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-codegen-generic-vectorization showing wrong-number: skip if linalg.fill|arith.constant /tensor/
func.func @main(%arg0: tensor<2x2xi32>, %arg1: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.fill ins(%c1_i32 : i32) outs(%arg0 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = linalg.matmul ins(%0, %0 : tensor<2x2xi32>, tensor<2x2xi32>) outs(%arg1 : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}
