// The host fallback replaces data entry ops by their variables, and keeps a declare_exit without a
// token that uses them.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(acc-specialize-for-host{enable-host-fallback=true}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = d5848848
// phifuzz: antidote = invalid-ir in acc-specialize-for-host with /enable-host-fallback/ by *ACCOpReplaceWithVarConversion*|none: remove acc.declare_exit not /declare_token/
func.func @f(%a: memref<i32>) {
  %c = acc.create varPtr(%a : memref<i32>) -> memref<i32>
  acc.declare_exit dataOperands(%c : memref<i32>)
  return
}
