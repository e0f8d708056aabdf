// A bitcast to wider elements is moved above the insertion of a slice that fills no whole element.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-to-vector-lowering))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: id = 9f1ac985
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir|wrong-result in * by BubbleUpBitCastForStridedSliceInsert: veto vector.bitcast
module {
  func.func @main(%arg0: vector<2x1xi8>, %arg1: vector<3x4xi8>) -> vector<3x2xi16> {
    %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [1, 0], strides = [1, 1]} : vector<2x1xi8> into vector<3x4xi8>
    %1 = vector.bitcast %0 : vector<3x4xi8> to vector<3x2xi16>
    return %1 : vector<3x2xi16>
  }
}
