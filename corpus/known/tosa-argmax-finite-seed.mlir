// `argmax` starts from the lowest finite float, so that number does not beat an earlier -infinity.
// Area: other
// Origin: campaign
// Confirmed: The output fills its maximum with the lowest finite number.
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 0, 0, -3.4028235e+38, 0, 0, 0, -inf]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in tosa-to-linalg by ArgMaxConverter: remove tosa.argmax /f(16|32|64)>/
module {
  func.func @main(%arg0: tensor<2x4xf32>) -> tensor<4xi32> {
    %0 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %1 = tosa.argmax %0 {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x4xf32>) -> tensor<4xi32>
    return %1 : tensor<4xi32>
  }
}
