// Dropping a window of one element leaves an input that is larger than its loop, which only a
// window allows.
// Area: other
// Origin: campaign
// Confirmed: The output maps an input of 3 and an output of 2 to one loop.
// Later: live in 24
// phifuzz: pipeline = builtin.module(linalg-generalize-named-ops,linalg-fold-unit-extent-dims)
// phifuzz: entry = @main
// phifuzz: shape0 = [2, 2, 3]
// phifuzz: shape2 = [2, 2, 2]
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in linalg-fold-unit-extent-dims|test-linalg-drop-unit-dims|transform-interpreter on linalg.generic: remove linalg.generic /d[0-9]( \* [0-9])? \+ d[0-9]/
module {
  func.func @main(%arg0: memref<?x2x3xi32>, %arg1: memref<1xi32>, %arg2: memref<?x2x2xi32>) {
    linalg.pooling_ncw_max {dilations = dense<1> : tensor<1xi64>} ins(%arg0, %arg1 : memref<?x2x3xi32>, memref<1xi32>) outs(%arg2 : memref<?x2x2xi32>)
    return
  }
}
