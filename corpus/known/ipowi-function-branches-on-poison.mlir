// `math.ipowi`, which is pure, becomes a call of a function that branches on its operands, so an
// unused poison becomes undefined behaviour.
// Area: other
// Origin: campaign
// Confirmed: By rule: the output of `mlir-opt` has a `cf.cond_br` on a comparison of the operand,
// and a branch on poison is undefined.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-math-to-funcs)
// phifuzz: finds = wrong-result
// phifuzz: id = d1a6aedd
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in convert-math-to-funcs showing undefined-behaviour: remove math.ipowi|math.fpowi not /i1[>)]/
module {
  func.func @main() {
    %cst = arith.constant -1.000000e+00 : f32
    %0 = arith.fptoui %cst : f32 to i8
    %1 = math.ipowi %0, %0 : i8
    return
  }
}
