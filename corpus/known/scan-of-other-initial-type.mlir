// `vector.scan` verifies with an initial value of another element type than its source, and its
// lowering casts one to the other.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-scan-lowering))
// phifuzz: finds = invalid-ir
// phifuzz: id = b8da93f3
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by ScanToArithOps saying /element type/: remove vector.scan not /\(vector<[0-9x]*([a-z][a-z0-9]*)>, vector<[0-9x]*\1>/
module {
  func.func @main(%arg0: vector<1x1xi32>, %arg1: vector<1xi1>) -> vector<1xi1> {
    %dest, %accumulated_value = vector.scan <add>, %arg0, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<1x1xi32>, vector<1xi1>
    return %accumulated_value : vector<1xi1>
  }
}
