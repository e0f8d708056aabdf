// On a generic CPU the maximum of f16 calls `fmaxf`, which the embedded library lacks.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-hal-serialize-target-executables saying /undefined symbol: fm(ax|in)f/: skip if func.func
func.func @main(%arg0: tensor<1xf16>) -> tensor<1xf16> {
  %0 = linalg.softmax dimension(0) ins(%arg0 : tensor<1xf16>) outs(%arg0 : tensor<1xf16>) -> tensor<1xf16>
  return %0 : tensor<1xf16>
}
