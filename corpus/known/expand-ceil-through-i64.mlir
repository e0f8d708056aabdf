// The expansion of math.ceil converts to i64 and back, which is poison for an infinity, a NaN or a
// number beyond that type.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output has arith.fptosi of the operand, which arith's definition makes
// poison.
// Upstream: https://github.com/llvm/llvm-project/pull/170028
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: arg0 = inf
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in math-expand-ops: excuse math.ceil when $0 != $0 or $0 >= 9.2e18 or $0 <= -9.2e18
// phifuzz: antidote = wrong-result in math-expand-ops showing poison|wrong-number: remove math.ceil /tensor</
func.func @main(%x: f16) -> f16 {
  %r = math.ceil %x : f16
  return %r : f16
}
