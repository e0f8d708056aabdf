// Linearizing a shuffle multiplies the -1 of a poison row by the row's length.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-linearize))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in *linearize: remove vector.shuffle /-1/
module {
  func.func @main(%arg0: vector<1x2xf32>) {
    %0 = vector.shuffle %arg0, %arg0 [0, 1, 1, 0, 1, 1, -1, 1] : vector<1x2xf32>, vector<1x2xf32>
    return
  }
}
