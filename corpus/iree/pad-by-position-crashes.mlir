// Folding a `tensor.pad` into a layout change takes its padding for a constant.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile dies on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 3.14
// phifuzz: antidote = crash in iree-codegen-gpu-combine-layout-transformation: skip if tensor.pad
func.func @main(%arg0: tensor<8x8xf32>) -> tensor<10x8xf32> {
  %padded = tensor.pad %arg0 low[0, 0] high[2, 0] {
  ^bb0(%arg1: index, %arg2: index):
    %0 = arith.index_cast %arg2 : index to i32
    %1 = arith.uitofp %0 : i32 to f32
    tensor.yield %1 : f32
  } : tensor<8x8xf32> to tensor<10x8xf32>
  return %padded : tensor<10x8xf32>
}
