// math.fpowi on vectors is lowered to llvm.intr.powi, whose exponent is a scalar.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-math-to-llvm)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 5e83a517
// phifuzz: antidote = invalid-ir in * by *FPowIOp*: veto math.fpowi /vector/
func.func @main(%x: vector<2xf32>, %n: vector<2xi32>) -> vector<2xf32> {
  %0 = math.fpowi %x, %n : vector<2xf32>, vector<2xi32>
  return %0 : vector<2xf32>
}
