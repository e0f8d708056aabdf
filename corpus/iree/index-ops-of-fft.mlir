// The lowering of `tosa.fft2d` makes ops of the index dialect, which no back end for GPUs converts.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-*|iree-hal-serialize-target-executables saying /'index\.|unrealized_conversion_cast/: skip if tosa.fft2d|tosa.rfft2d
func.func @main(%arg0: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  %output_real, %output_imag = tosa.fft2d %arg0, %arg0 {inverse = true} : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  return %output_real : tensor<1x1x2xf32>
}
