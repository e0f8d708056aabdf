// A cast from index to a narrow integer and back is folded away, although it drops bits.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 257, where the definitions give 1.
// Upstream: https://github.com/llvm/llvm-project/issues/90296
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: arg0 = 257
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 504845a0
// phifuzz: antidote = wrong-result in * by IndexCast*OfIndexCast*: veto arith.index_cast* not /i64/
func.func @main(%n: index) -> index {
  %byte = arith.index_cast %n : index to i8
  %r = arith.index_cast %byte : i8 to index
  return %r : index
}
