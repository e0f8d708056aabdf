// The emulation of a narrow vector access whose size fills whole words takes its index to be the
// start of a word.
// Area: other
// Origin: campaign
// Confirmed: The output loads one byte at `index floordiv 2`, and drops the remainder.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-memref-flatten-and-vector-narrow-type-emulation))
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in *narrow*: remove vector.load|vector.store|vector.masked* /i[24]>/
module {
  func.func @main(%arg0: vector<6xi4>, %arg1: index) -> vector<2xi4> {
    %alloc = memref.alloc() : memref<6xi4>
    %c0 = arith.constant 0 : index
    vector.store %arg0, %alloc[%c0] : memref<6xi4>, vector<6xi4>
    %0 = vector.load %alloc[%arg1] : memref<6xi4>, vector<2xi4>
    return %0 : vector<2xi4>
  }
}
