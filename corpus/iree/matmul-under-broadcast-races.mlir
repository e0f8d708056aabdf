// SPIRVBaseDistribute deals out the elements of two fused ops to different threads, and puts no barrier between them.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-spirv-tile-and-distribute showing race|undefined-value|undecided-value|wrong-number: skip if linalg.*|tosa.*
func.func @main(%arg0: tensor<5x2xi32>, %arg1: tensor<2x5xi32>, %arg2: tensor<5x5xi32>) -> tensor<5x5x5xi32> {
  %cst = arith.constant dense<1> : tensor<5x5x5xi32>
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<5x2xi32>, tensor<2x5xi32>) outs(%arg2 : tensor<5x5xi32>) -> tensor<5x5xi32>
  %broadcasted = linalg.broadcast ins(%0 : tensor<5x5xi32>) outs(%cst : tensor<5x5x5xi32>) dimensions = [1]
  return %broadcasted : tensor<5x5x5xi32>
}
