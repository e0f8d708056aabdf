// The lowering of a masked reduction uses its vector of `index` unconverted.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 3c861eb1
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by MaskedReductionOpConversion: remove vector.mask child(vector.reduction /index>/)
module {
  func.func @main(%arg0: vector<1xindex>) -> index {
    %cst = arith.constant dense<false> : vector<1xi1>
    %0 = vector.mask %cst { vector.reduction <xor>, %arg0 : vector<1xindex> into index } : vector<1xi1> -> index
    return %0 : index
  }
}
