// The expansions of arith make splat constants of the operand's type, also where that tensor has a
// dynamic shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Upstream: https://github.com/llvm/llvm-project/pull/206249
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-expand)
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in arith-expand: remove arith.* /tensor<[^>]*\?/
module {
  func.func @main(%arg0: tensor<?x1x1xi32>) {
    %0 = arith.ceildivui %arg0, %arg0 : tensor<?x1x1xi32>
    return
  }
}
