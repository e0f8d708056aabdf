// The expansion of `ctlz` asks `index` for its width.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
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
