// The `math.copysign` on f16 that a cast to i32 becomes is not lowered for the default Vulkan target.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /math.copysign/: skip if tosa.cast|math.*|linalg.*
func.func @main(%arg0: tensor<?x1x1x1xf16>) -> tensor<?x1x1x1xi32> {
  %0 = tosa.cast %arg0 : (tensor<?x1x1x1xf16>) -> tensor<?x1x1x1xi32>
  return %0 : tensor<?x1x1x1xi32>
}
