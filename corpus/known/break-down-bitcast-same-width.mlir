// Breaking down a bitcast between elements of one width makes a bitcast that it breaks down again,
// without end.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-break-down-bitcast))
// phifuzz: entry = @main
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang in test-vector-break-down-bitcast: remove vector.bitcast
module {
  func.func @main(%arg0: vector<5xf32>) -> vector<5xi32> {
    %0 = vector.bitcast %arg0 : vector<5xf32> to vector<5xi32>
    return %0 : vector<5xi32>
  }
}
