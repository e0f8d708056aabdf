// The host fallback dies unwrapping a kernel environment, which has no terminator, when it is
// empty.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-specialize-for-host{enable-host-fallback=true}))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 42a5133e
// phifuzz: antidote = crash in acc-specialize-for-*: remove acc.kernel_environment not child(*)
module {
  func.func @main() {
    acc.kernel_environment {
    }
    return
  }
}
