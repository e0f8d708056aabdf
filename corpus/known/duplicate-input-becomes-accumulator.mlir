// An input that is also the output is replaced by the output's argument, which a reduction changes
// as it goes.
// Area: other
// Origin: campaign
// Confirmed: The output multiplies by `%out`.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-transform-patterns{test-erase-unnecessary-inputs}))
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 1]
// phifuzz: arg1 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by FoldDuplicateInputBbArgs: veto linalg.generic /reduction/
// phifuzz: antidote = wrong-result in transform-interpreter by none on none: remove linalg.generic repeats /reduction/ in(builtin.module holds(transform.apply_patterns.linalg.erase_unnecessary_inputs))
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["reduction"]} ins(%arg0, %arg1 : tensor<2xf32>, tensor<f32>) outs(%arg1 : tensor<f32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      linalg.yield %1 : f32
    } -> tensor<f32>
    return %0 : tensor<f32>
  }
}
