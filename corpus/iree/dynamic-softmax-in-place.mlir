// A `linalg.softmax` of dynamic shape cannot be bufferized for gfx942.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-iree-comprehensive-bufferize saying /failed to bufferize/: skip if linalg.softmax
func.func @main(%arg0: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<?x?xf32>) outs(%arg0 : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
