// Moving an expansion above a slice that drops a dimension gives a slice of higher rank than its
// source.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-dispatch-creation-bubble-up-expand-shapes saying /expected rank/: skip if tensor.extract_slice
module {
  func.func @main(%arg0: tensor<2x2xi1>, %arg1: tensor<1x1xi1>) -> tensor<1x1x1xi1> {
    %extracted_slice = tensor.extract_slice %arg0[0, 1] [1, 1] [3, 2] : tensor<2x2xi1> to tensor<1xi1>
    %expanded = tensor.expand_shape %extracted_slice [[0, 1, 2]] output_shape [1, 1, 1] : tensor<1xi1> into tensor<1x1x1xi1>
    %inserted_slice = tensor.insert_slice %arg1 into %expanded[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1xi1> into tensor<1x1x1xi1>
    return %inserted_slice : tensor<1x1x1xi1>
  }
}
