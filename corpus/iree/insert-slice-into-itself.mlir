// An `insert_slice` of a tensor into itself becomes a copy between ranges that overlap, which the
// runtime refuses.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: shape0 = [66]
// phifuzz: shape1 = [10, 10]
// phifuzz: finds = crash
// phifuzz: releases = 3.14
// phifuzz: antidote = crash in runtime saying /ranges overlap/: skip if tensor.insert_slice repeats
module {
  func.func @main(%arg0: tensor<?xi32>, %arg1: tensor<?x?xi32>) -> (tensor<?xi32>, tensor<3x?xi32>) {
    %c0 = arith.constant 0 : index
    %c66 = arith.constant 66 : index
    %inserted_slice = tensor.insert_slice %arg0 into %arg0[%c0] [%c66] [1] : tensor<?xi32> into tensor<?xi32>
    %c3 = arith.constant 3 : index
    %extracted_slice = tensor.extract_slice %arg1[%c0, %c3] [%c3, %c3] [%c3, 3] : tensor<?x?xi32> to tensor<?x?xi32>
    %cast = tensor.cast %extracted_slice : tensor<?x?xi32> to tensor<3x?xi32>
    return %inserted_slice, %cast : tensor<?xi32>, tensor<3x?xi32>
  }
}
