// phifuzz: pipeline = builtin.module(linalg-fold-unit-extent-dims,inline)
// phifuzz: entry = @main
// phifuzz: shape6 = [1, 1, 1, 1, 2, 1]
module {
  func.func @kernel() -> tensor<1x?x1x?x2x1xi8> {
    %cst = arith.constant dense<1> : tensor<1x1x1x2x2x3xi8>
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %cst[0, 0, 0, 0, 0, 1] [1, %c1, 1, %c1, 2, 1] [1, 1, 1, 1, 1, 1] : tensor<1x1x1x2x2x3xi8> to tensor<1x?x1x?x2x1xi8>
    return %extracted_slice : tensor<1x?x1x?x2x1xi8>
  }
}
