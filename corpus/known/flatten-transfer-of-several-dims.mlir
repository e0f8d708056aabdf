// Flattening a memref keeps a vector of several dimensions on the flat buffer.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(flatten-memref)
// phifuzz: entry = @main
// phifuzz: shape1 = [1, 1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|wrong-result in flatten-memref: remove vector.* /vector<[0-9]+x[0-9]/
// phifuzz: antidote = invalid-ir in flatten-memref saying /lower rank/: remove vector.* /vector<[0-9]+x[0-9]/
module {
  func.func @main(%arg0: f32, %arg1: memref<?x1x1xf32>, %arg2: index) -> vector<1x1x1xf32> {
    %0 = vector.transfer_read %arg1[%arg2, %arg2, %arg2], %arg0 {in_bounds = [true, true, true]} : memref<?x1x1xf32>, vector<1x1x1xf32>
    return %0 : vector<1x1x1xf32>
  }
}
