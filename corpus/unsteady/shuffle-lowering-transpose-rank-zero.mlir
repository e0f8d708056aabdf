// The lowering of shuffles dies on a transpose of rank 0.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// phifuzz: pipeline = builtin.module(func.func(test-vector-shuffle-lowering))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in *: remove vector.transpose /\(vector<[a-z]/
module {
  func.func @main(%arg0: vector<f32>) -> f32 {
    %0 = vector.transpose %arg0, [] : vector<f32> to vector<f32>
    %1 = vector.extract %0[] : f32 from vector<f32>
    return %1 : f32
  }
}
