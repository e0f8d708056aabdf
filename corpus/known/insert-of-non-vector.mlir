// `vector.insert` verifies with a value that is neither a scalar nor a vector, and canonicalization
// then takes it for a vector.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in *: remove vector.insert /: \((memref|tensor)</
// phifuzz: antidote = invalid-ir|crash in *: remove vector.outerproduct /, (memref|tensor)</
module {
  func.func @main(%arg0: memref<i1>) -> vector<i1> {
    %cst = arith.constant dense<true> : vector<i1>
    %0 = vector.insert %arg0, %cst [] : memref<i1> into vector<i1>
    return %0 : vector<i1>
  }
}
