// With hoist-static-allocs, the pass dies on a function that returns one allocation twice.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/issues/219492
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(buffer-results-to-out-params{hoist-static-allocs=true})
// phifuzz: finds = crash
// phifuzz: releases = 19, 22
// phifuzz: id = ead213ce
// phifuzz: antidote = crash in buffer-results-to-out-params with /hoist-static-allocs/: remove func.return repeats
func.func private @twice() -> (memref<2xi32>, memref<2xi32>) {
  %m = memref.alloc() : memref<2xi32>
  return %m, %m : memref<2xi32>, memref<2xi32>
}
