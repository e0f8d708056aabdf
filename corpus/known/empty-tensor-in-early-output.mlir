// An empty tensor is replaced by the buffer of one output, which is then overwritten before the
// tensor is copied to another.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 2 in the second buffer, where the definitions give 1.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(eliminate-empty-tensors,one-shot-bufferize)
// phifuzz: arg0 = 1
// phifuzz: expect1 = [2]
// phifuzz: expect2 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: antidote = wrong-result in one-shot-bufferize: remove bufferization.to_tensor /writable/ shares(bufferization.materialize_in_destination before(bufferization.materialize_in_destination))
func.func @main(%x: i32, %first: memref<4xi32>, %second: memref<4xi32>) {
  %empty = tensor.empty() : tensor<4xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
  %doubled = linalg.add ins(%filled, %filled : tensor<4xi32>, tensor<4xi32>)
      outs(%filled : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %doubled in restrict writable %first
      : (tensor<4xi32>, memref<4xi32>) -> ()
  bufferization.materialize_in_destination %filled in restrict writable %second
      : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
