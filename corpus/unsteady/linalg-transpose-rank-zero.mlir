// The verifier dies, or runs out of memory, making the maps of a transpose of rank zero.
// Area: other
// Origin: campaign
// Confirmed: It depends on the heap.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 32c39d3f
// phifuzz: antidote = crash|hang in *: remove linalg.transpose /permutation = array<i64>/
func.func @main(%from: memref<i32>, %to: memref<i32>) {
  linalg.transpose ins(%from : memref<i32>) outs(%to : memref<i32>) permutation = []
  return
}
