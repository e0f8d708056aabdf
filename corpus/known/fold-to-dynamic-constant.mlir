// Folds of an op on one value twice, such as `cmpi` and `xori`, make a constant of the result's
// type, also where that has a dynamic shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Upstream: https://github.com/llvm/llvm-project/pull/178428
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-to-vector-lowering))
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by fold on arith.* saying /dynamic shape/: remove arith.xori|arith.subi|arith.cmpi|arith.remui|arith.remsi|arith.muli|arith.andi /tensor<[^>]*\?/ not from(arith.subi)
// phifuzz: antidote = invalid-ir in * by fold on arith.* saying /dynamic shape/: remove arith.* repeats /tensor<[^>]*\?/
module {
  func.func @main(%arg0: tensor<?xi32>) -> tensor<?xi1> {
    %0 = arith.cmpi sge, %arg0, %arg0 : tensor<?xi32>
    return %0 : tensor<?xi1>
  }
}
