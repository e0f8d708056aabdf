// Sinking a transpose below an element-wise op transposes the constant operand, and does so again
// without end.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-sink-patterns))
// phifuzz: entry = @main
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang in test-vector-sink-patterns|transform-interpreter: remove vector.transpose needs(arith.constant)
module {
  func.func @main() -> vector<1x1x1xf32> {
    %cst = arith.constant dense<1.000000e+00> : vector<1x1x1xf32>
    %0 = vector.transpose %cst, [0, 2, 1] : vector<1x1x1xf32> to vector<1x1x1xf32>
    %1 = arith.subf %cst, %0 : vector<1x1x1xf32>
    return %1 : vector<1x1x1xf32>
  }
}
