// The lowering of vector.deinterleave makes its poison operand of the unconverted type.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 3a78c219
// phifuzz: antidote = invalid-ir in * by VectorDeinterleaveOpLowering: veto vector.deinterleave /index>/
func.func @main(%v: vector<4xindex>) -> vector<2xindex> {
  %even, %odd = vector.deinterleave %v : vector<4xindex> -> vector<2xindex>
  return %even : vector<2xindex>
}
