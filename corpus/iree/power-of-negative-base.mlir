// `math.powf` is expanded to `exp(y * log(x))`, so a negative base with a whole exponent gives NaN.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// Upstream: https://github.com/llvm/llvm-project/pull/193231
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-codegen-math-transform: skip if math.powf|tosa.pow
func.func @main(%arg0: tensor<2x3x1xf32>) -> tensor<2x3x1xf32> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<powf> ins(%arg0, %arg0 : tensor<2x3x1xf32>, tensor<2x3x1xf32>) outs(%arg0 : tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
  return %0 : tensor<2x3x1xf32>
}
