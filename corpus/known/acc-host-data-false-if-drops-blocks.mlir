// Under a constant false if, host_data is replaced by the first block of its region alone, so the
// code in the others is lost.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output lacks the acc.wait. A false if clause only keeps the host's
// addresses; the region still runs.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = broken-invariant
// phifuzz: releases = 19, 22
// phifuzz: id = 5214c0a3
// phifuzz: antidote = broken-invariant|invalid-ir|crash in *: remove acc.host_data blocks from0(arith.constant)
func.func @f(%a: memref<i32>) {
  %false = arith.constant false
  %u = acc.use_device varPtr(%a : memref<i32>) -> memref<i32>
  acc.host_data if(%false) dataOperands(%u : memref<i32>) {
    cf.br ^next
  ^next:
    acc.wait
    acc.terminator
  }
  return
}
