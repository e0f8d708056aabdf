// Type propagation widens a padded tensor of i1 to i8, and not the value that its region yields.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-type-propagation saying /yield type/: skip if tensor.pad|tosa.pad
// phifuzz: antidote = compile-error in iree-codegen-type-propagation saying /padding_value/: skip if linalg.pack
func.func @main(%arg0: tensor<i1>, %arg1: tensor<32x32x2xi1>) -> tensor<34x35x4xi1> {
  %padded = tensor.pad %arg1 low[0, 1, 0] high[2, 2, 2] {
  ^bb0(%arg2: index, %arg3: index, %arg4: index):
    %extracted = tensor.extract %arg0[] : tensor<i1>
    tensor.yield %extracted : i1
  } : tensor<32x32x2xi1> to tensor<34x35x4xi1>
  return %padded : tensor<34x35x4xi1>
}
