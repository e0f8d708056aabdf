// Range analysis reads the bounds of a loop without checking that it has any to give. An affine.for
// with a map has none.
// Area: other
// Origin: campaign
// Confirmed: It depends on what the stack holds.
// Upstream: https://github.com/llvm/llvm-project/issues/180312
// phifuzz: pipeline = builtin.module(int-range-optimizations)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 8f7c78a9
// phifuzz: antidote = crash|hang in *int-range*|arith-unsigned-when-equivalent: remove affine.for /BoundMap = affine_map<(\(d|\(\)\[|\(\) -> \([^)]*,)/
// phifuzz: antidote = crash in * saying /IntegerRangeAnalysis::visitNonControlFlowArguments/: skip if builtin.module
func.func @main(%n: index) {
  affine.for %i = 0 to affine_map<(n) -> (2 - n)>(%n) {
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
#map = affine_map<(d0) -> (0, d0 - 2)>
module {
  func.func @main() {
    %c0 = arith.constant 0 : index
    affine.for %arg0 = max #map(%c0) to 8 {
    }
    return
  }
}
