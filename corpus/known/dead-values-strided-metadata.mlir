// Liveness dies out at a `memref.extract_strided_metadata` whose offset is returned, so returned
// values are dropped.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 15807980
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|wrong-result|crash in remove-dead-values: remove memref.extract_strided_metadata
module {
  func.func @main(%arg0: memref<i32>) -> index {
    %base_buffer, %offset = memref.extract_strided_metadata %arg0 : memref<i32> -> memref<i32>, index
    return %offset : index
  }
}
