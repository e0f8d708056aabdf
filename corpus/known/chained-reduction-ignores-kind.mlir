// Two chained reductions are merged into one sum, although the first is a product.
// Area: other
// Origin: campaign
// Confirmed: The output adds the two vectors.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-chained-reduction-folding-patterns))
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in * by ChainedReduction: veto vector.reduction from1(vector.reduction not /kind<add>/)
module {
  func.func @main(%arg0: vector<2xf32>) -> f32 {
    %0 = vector.reduction <mul>, %arg0 : vector<2xf32> into f32
    %1 = vector.reduction <add>, %arg0, %0 : vector<2xf32> into f32
    return %1 : f32
  }
}
