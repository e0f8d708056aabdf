// Linearizing a `vector.mask` that holds no op does not end.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-bit-width-constrained-vector-linearize))
// phifuzz: entry = @main
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang in *linearize: remove vector.mask
module {
  func.func @main() {
    %cst = arith.constant dense<true> : vector<1x1x1xi1>
    vector.mask %cst { vector.yield } : vector<1x1x1xi1>
    return
  }
}
