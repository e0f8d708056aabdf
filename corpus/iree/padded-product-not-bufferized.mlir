// A product of bytes that is fused with the pad of its result cannot be bufferized for CUDA.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-iree-comprehensive-bufferize with /device=(cuda|hip)/ saying /failed to bufferize/: skip if tensor.pad|tosa.pad
module {
  func.func @main(%arg0: tensor<2x1xi8>, %arg1: tensor<1x4xi8>, %arg2: tensor<2x4xi32>) -> tensor<2x6xi32> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<2x1xi8>, tensor<1x4xi8>) outs(%arg2 : tensor<2x4xi32>) -> tensor<2x4xi32>
    %padded = tensor.pad %0 low[0, 0] high[0, 2] {
    ^bb0(%arg3: index, %arg4: index):
      %c0_i32 = arith.constant 0 : i32
      tensor.yield %c0_i32 : i32
    } : tensor<2x4xi32> to tensor<2x6xi32>
    return %padded : tensor<2x6xi32>
  }
}
