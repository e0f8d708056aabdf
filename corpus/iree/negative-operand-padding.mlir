// Padding the operands of a small product for a matrix unit asks for a negative amount.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-gpu-pad-operands saying /non-negative/: skip if func.func
func.func @main(%arg0: tensor<2x1xi8>) -> tensor<2x1xi32> {
  %cst = arith.constant dense<-1> : tensor<2x2xi8>
  %cst_0 = arith.constant dense<1> : tensor<2x1xi32>
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%cst, %arg0 : tensor<2x2xi8>, tensor<2x1xi8>) outs(%cst_0 : tensor<2x1xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}
