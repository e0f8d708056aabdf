// An in-place update of a tensor is moved into a wave before a dispatch that still reads its old contents.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: shape0 = [16, 32]
// phifuzz: shape2 = [16, 32]
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-stream-schedule-concurrency: skip if tensor.insert_slice|tensor.insert|linalg.*
func.func @main(%arg0: tensor<16x?xi64>, %arg1: tensor<16x9xi64>, %arg2: tensor<16x?xi64>) -> (tensor<16x?xi64>, tensor<16x?xi64>, tensor<2x31xi64>) {
  %cst = arith.constant dense<1> : tensor<2x31xi64>
  %inserted_slice = tensor.insert_slice %arg1 into %arg0[0, 19] [16, 9] [1, 1] : tensor<16x9xi64> into tensor<16x?xi64>
  %mapped = linalg.map { arith.addi } ins(%inserted_slice, %arg0 : tensor<16x?xi64>, tensor<16x?xi64>) outs(%arg2 : tensor<16x?xi64>)
  %inserted_slice_0 = tensor.insert_slice %cst into %inserted_slice[4, 1] [2, 31] [1, 1] : tensor<2x31xi64> into tensor<16x?xi64>
  return %mapped, %inserted_slice_0, %cst : tensor<16x?xi64>, tensor<16x?xi64>, tensor<2x31xi64>
}
