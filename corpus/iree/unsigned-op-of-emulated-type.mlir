// An unsigned division of a type that the target emulates is not converted.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /bitwidth emulation is not implemented/: skip if func.func /i(8|16|32|64)/
func.func @main(%arg0: tensor<1xi8>, %arg1: tensor<1xi8>, %arg2: tensor<1xi8>) -> tensor<1xi8> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<div_unsigned> ins(%arg2, %arg0 : tensor<1xi8>, tensor<1xi8>) outs(%arg1 : tensor<1xi8>) -> tensor<1xi8>
  return %0 : tensor<1xi8>
}
