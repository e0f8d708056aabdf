// The expansions of arith make splat constants of the operand's type, also where that tensor has a
// dynamic shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// phifuzz: pipeline = builtin.module(arith-expand)
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir|crash in arith-expand: remove arith.* /tensor<[^>]*\?/
module {
  func.func @main(%arg0: tensor<?x1x1xi32>) {
    %0 = arith.ceildivui %arg0, %arg0 : tensor<?x1x1xi32>
    return
  }
}
