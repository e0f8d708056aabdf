// A `tensor.pad` whose region loads its value cannot be tiled.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 7]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-tile-and-distribute-to-workgroups-using-forall-op saying /failed to tile/: skip if tensor.pad|tosa.pad
func.func @main(%arg0: tensor<?x7xi32>, %arg1: tensor<i32>) -> tensor<?x9xi32> {
  %padded = tensor.pad %arg0 low[0, 2] high[0, 0] {
  ^bb0(%arg2: index, %arg3: index):
    %extracted = tensor.extract %arg1[] : tensor<i32>
    tensor.yield %extracted : i32
  } : tensor<?x7xi32> to tensor<?x9xi32>
  return %padded : tensor<?x9xi32>
}
