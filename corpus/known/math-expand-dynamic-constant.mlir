// The expansions of math make splat constants of the operand's type, also where that tensor has a
// dynamic shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Upstream: https://github.com/llvm/llvm-project/issues/203753
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in math-expand-ops|test-math-algebraic-simplification: remove math.* /tensor<[^>]*\?/
module {
  func.func @main(%arg0: tensor<?xf32>) -> tensor<?xf32> {
    %0 = math.acosh %arg0 : tensor<?xf32>
    return %0 : tensor<?xf32>
  }
}
