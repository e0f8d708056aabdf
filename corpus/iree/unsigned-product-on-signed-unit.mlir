// A product of bytes with `cast_unsigned` is given to a matrix unit that takes them as signed.
// Area: iree
// Origin: campaign
// Confirmed: By rule: the kernel passes the bytes to `v_mfma_i32_*_i8`, whose operands are signed.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-gpu-lower-ops showing wrong-number: skip if linalg.* holds(arith.extui)
module {
  func.func @main(%arg0: tensor<4x1xi8>, %arg1: tensor<1x1xi8>) -> tensor<4x1xi32> {
    %cst = arith.constant dense<1> : tensor<4x1xi32>
    %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg1 : tensor<4x1xi8>, tensor<1x1xi8>) outs(%cst : tensor<4x1xi32>) -> tensor<4x1xi32>
    return %0 : tensor<4x1xi32>
  }
}
