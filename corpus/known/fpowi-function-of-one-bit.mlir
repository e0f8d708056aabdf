// The function that stands for `fpowi` shifts an exponent of i1 by its width.
// Area: other
// Origin: campaign
// Confirmed: The output's loop shifts an i1 by 1, and branches on that.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-math-to-funcs)
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in convert-math-to-funcs: remove math.fpowi|math.ipowi /i1[>)]/
module {
  func.func @main(%arg0: vector<1x1xf32>, %arg1: vector<1x1xi1>) {
    %0 = math.fpowi %arg0, %arg1 : vector<1x1xf32>, vector<1x1xi1>
    return
  }
}
