// A vectorized product of a type that the target emulates needs a `vector.bitcast` that is not converted.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /vector.bitcast/: skip if func.func /x(i8|i16|f16)>/
func.func @main(%arg0: tensor<2x16xi8>, %arg1: tensor<16x16xi8>, %arg2: tensor<2x16xi8>) -> tensor<2x16xi8> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg1 : tensor<2x16xi8>, tensor<16x16xi8>) outs(%arg2 : tensor<2x16xi8>) -> tensor<2x16xi8>
  return %0 : tensor<2x16xi8>
}
