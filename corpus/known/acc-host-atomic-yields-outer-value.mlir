// acc-specialize-for-host dies on an atomic update that yields a value from outside its region.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-specialize-for-host))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 30a03d7b
// phifuzz: antidote = crash|invalid-ir in acc-*: remove acc.atomic.update child(acc.yield not from(* parent(acc.atomic.update)))
func.func @f(%a: memref<i32>, %n: i32) {
  acc.atomic.update %a : memref<i32> {
  ^bb0(%old: i32):
    acc.yield %n : i32
  }
  return
}
