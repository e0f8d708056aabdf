// phifuzz: pipeline = builtin.module(one-shot-bufferize,convert-linalg-to-parallel-loops,fold-memref-alias-ops)
// phifuzz: entry = @main
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @main() {
    %cst = arith.constant dense<1> : tensor<1x2x1xi32>
    %cst_0 = arith.constant dense<1> : tensor<2x1xi32>
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %cst[%c0, %c0, %c0] [1, 2, 1] [2, 1, 2] : tensor<1x2x1xi32> to tensor<2x1xi32>
    %0 = linalg.copy ins(%extracted_slice : tensor<2x1xi32>) outs(%cst_0 : tensor<2x1xi32>) -> tensor<2x1xi32>
    return
  }
}
