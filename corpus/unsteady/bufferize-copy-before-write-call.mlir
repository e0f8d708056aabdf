// With copy-before-write, bufferizing a call dies or hangs while it asks whether an operand is in
// place.
// Area: other
// Origin: campaign
// Confirmed: It depends on the heap.
// Upstream: https://github.com/llvm/llvm-project/pull/186446
// phifuzz: pipeline = builtin.module(one-shot-bufferize{bufferize-function-boundaries=true copy-before-write=true})
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|hang in one-shot-bufferize: rewrite /copy-before-write=true/ to /copy-before-write=false/ if func.call
func.func @callee(%t: tensor<2x2xi32>) {
  return
}
func.func @main() {
  %ones = arith.constant dense<1> : tensor<2x2xi32>
  call @callee(%ones) : (tensor<2x2xi32>) -> ()
  return
}
