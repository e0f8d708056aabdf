// A tensor whose range is one number is replaced by a constant of its type, also where that has a
// dynamic shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(int-range-optimizations)
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in int-range-optimizations|sccp: remove arith.*|tosa.* /-> .*tensor<[^>]*\?/
module {
  func.func @main(%arg0: tensor<?xi1>) -> tensor<?xi1> {
    %0 = arith.muli %arg0, %arg0 overflow<nsw> : tensor<?xi1>
    return %0 : tensor<?xi1>
  }
}
