// Unrolling `vector.reduction` leaves out its accumulator.
// Area: other
// Origin: campaign
// Confirmed: The output does not use the accumulator.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-unrolling-patterns))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by UnrollReductionPattern: veto vector.reduction /: \(vector<[^>]*>, /
module {
  func.func @main(%arg0: vector<4xi1>, %arg1: i1) -> i1 {
    %0 = vector.reduction <add>, %arg0, %arg1 : vector<4xi1> into i1
    return %0 : i1
  }
}
