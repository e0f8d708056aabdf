// A masked store with all lanes on becomes a `vector.store`, which unlike it refuses a last stride
// other than one.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize{bufferize-function-boundaries=true},canonicalize)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 35a62546
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by Masked*Folder saying /must have unit stride/: veto vector.masked*
module {
  func.func @main(%arg0: tensor<1xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[0, 1]> : vector<2xi32>
    %cst_0 = arith.constant dense<true> : vector<2xi1>
    %0 = vector.scatter %arg0[%c0] [%cst], %cst_0, %cst : tensor<1xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<1xi32>
    return
  }
}
