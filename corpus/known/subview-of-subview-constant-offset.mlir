// Two subviews are folded into one whose offset is a constant, and which keeps the result type with
// a dynamic offset.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(one-shot-bufferize,fold-memref-alias-ops)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
// phifuzz: id = 840f09fb
// phifuzz: antidote = invalid-ir in * by SubViewOfSubViewFolder saying /result layout/: veto memref.subview /-> .*strided<.*\?/
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @main(%arg0: memref<5xi32>) {
    %cst = arith.constant dense<1> : tensor<5xi32>
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %cst[0] [5] [1] : tensor<5xi32> to tensor<5xi32>
    %extracted_slice_0 = tensor.extract_slice %extracted_slice[%c0] [5] [1] : tensor<5xi32> to tensor<5xi32>
    bufferization.materialize_in_destination %extracted_slice_0 in restrict writable %arg0 : (tensor<5xi32>, memref<5xi32>) -> ()
    return
  }
}
