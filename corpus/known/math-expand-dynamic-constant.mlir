// The expansions of math make splat constants of the operand's type, also where that tensor has a
// dynamic shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir|crash in math-expand-ops|test-math-algebraic-simplification: remove math.* /tensor<[^>]*\?/
module {
  func.func @main(%arg0: tensor<?xf32>) -> tensor<?xf32> {
    %0 = math.acosh %arg0 : tensor<?xf32>
    return %0 : tensor<?xf32>
  }
}
