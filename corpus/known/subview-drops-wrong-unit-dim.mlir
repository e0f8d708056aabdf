// With dynamic strides, a load through a rank-reducing subview takes the wrong unit dimension for
// the dropped one.
// Area: other
// Origin: campaign
// Confirmed: The output loads at `[0, 0, i]`, where the slice runs along dimension 1.
// Upstream: https://github.com/llvm/llvm-project/pull/184334
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize,fold-memref-alias-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 1]
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in * by *OpOfSubViewOpFolder*|SubviewFolder: veto memref.*|vector.* from(memref.subview /strided<\[\?.* -> /); veto memref.subview /strided<\[\?/
// phifuzz: antidote = invalid-ir in one-shot-bufferize saying /mismatch of result layout/: remove tensor.extract_slice from0(tensor.extract_slice)
// phifuzz: antidote = invalid-ir in * by SubviewFolder saying /expected result type with size/: remove memref.subview /static_sizes = array<i64: 1, -/
module {
  func.func @main(%arg0: tensor<1x2x2xi32>, %arg1: index) -> i32 {
    %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, 2, 1] [1, 1, 1] : tensor<1x2x2xi32> to tensor<1x2xi32>
    %c0 = arith.constant 0 : index
    %extracted = tensor.extract %extracted_slice[%c0, %arg1] : tensor<1x2xi32>
    return %extracted : i32
  }
}
