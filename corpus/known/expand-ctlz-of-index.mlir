// The expansion of `ctlz` asks `index` for its width.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/issues/179847
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in math-expand-ops: remove math.ctlz /index/
module {
  func.func @main(%arg0: index) -> index {
    %0 = math.ctlz %arg0 : index
    return %0 : index
  }
}
