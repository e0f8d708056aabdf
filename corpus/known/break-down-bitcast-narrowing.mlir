// Breaking down a bitcast to wider elements cuts its source into pieces that fill no whole element.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-break-down-bitcast))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|wrong-result in * by BreakDownVectorBitCast: veto vector.bitcast not /vector<[a-z]/
module {
  func.func @main(%arg0: vector<8xi4>) -> vector<2xi16> {
    %0 = vector.bitcast %arg0 : vector<8xi4> to vector<2xi16>
    return %0 : vector<2xi16>
  }
}
