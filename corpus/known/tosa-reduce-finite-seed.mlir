// `reduce_max`, `reduce_min`, `argmax` and `max_pool2d` start from the last finite float, so an infinity is lost.
// Area: other
// Origin: campaign
// Confirmed: The output fills its accumulator with the lowest finite number.
// Upstream: https://github.com/llvm/llvm-project/pull/222140
// Later: live in 24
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

// -----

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

// -----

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
