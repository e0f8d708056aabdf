// A subscript that has one value as a dimension and as a symbol is printed in a form that the parser
// refuses, as if the symbol were the dimension too.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(int-range-optimizations)
// phifuzz: entry = @main
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = d1fb8d35
// phifuzz: antidote = round-trip in print saying /non-affine expression/: remove affine.* repeats
module {
  func.func @main(%arg0: memref<2x1x1xi64>, %arg1: memref<2x2xi64>) {
    %c1 = arith.constant 1 : index
    affine.for %arg2 = 1 to 2 {
      %0 = affine.load %arg0[%arg2, symbol(%c1) - 1, %arg2 mod symbol(%c1)] : memref<2x1x1xi64>
      affine.store %0, %arg1[%arg2, %c1] : memref<2x2xi64>
    }
    return
  }
}
