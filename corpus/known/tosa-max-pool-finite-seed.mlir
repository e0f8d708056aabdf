// `max_pool2d` starts from, and pads with, the lowest finite float, so -infinity is lost.
// Area: other
// Origin: campaign
// Confirmed: The output fills its accumulator with the lowest finite number.
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg-named))
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 0, -inf]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in tosa-to-linalg-named by MaxPool2dConverter: remove tosa.max_pool2d /f(16|32|64)>/
module {
  func.func @main(%arg0: tensor<1x2x1x2xf32>) -> tensor<1x2x1x2xf32> {
    %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x2x1x2xf32>) -> tensor<1x2x1x2xf32>
    return %0 : tensor<1x2x1x2xf32>
  }
}
