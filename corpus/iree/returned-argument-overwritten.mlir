// An argument that is both the output of a reduction and a result is changed in place, with no copy.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// Upstream: https://github.com/iree-org/iree/issues/16168
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-stream-materialize-copy-on-write: skip if func.func
func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<2x1xf32>) -> (tensor<1xf32>, tensor<1xf32>) {
  %reduced = linalg.reduce { arith.minimumf } ins(%arg1 : tensor<2x1xf32>) outs(%arg0 : tensor<1xf32>) dimensions = [0]
  return %reduced, %arg0 : tensor<1xf32>, tensor<1xf32>
}
