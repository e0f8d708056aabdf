// `reduce_max` and `reduce_min` start from the last finite float, so an infinity is lost.
// Area: other
// Origin: campaign
// Confirmed: The output fills its accumulator with the lowest finite number.
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: shape0 = [2, 2, 1]
// phifuzz: arg0 = [0, 0, -inf]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in tosa-to-linalg by ReduceConverter<tosa??ReduceM*: remove tosa.reduce_max|tosa.reduce_min /f(16|32|64)>/
module {
  func.func @main(%arg0: tensor<2x?x?xf32>) -> tensor<2x?x1xf32> {
    %0 = tosa.reduce_max %arg0 {axis = 2 : i32} : (tensor<2x?x?xf32>) -> tensor<2x?x1xf32>
    return %0 : tensor<2x?x1xf32>
  }
}
