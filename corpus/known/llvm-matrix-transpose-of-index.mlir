// With vector-transpose-lowering=llvmintr, a vector of index reaches llvm.intr.matrix.transpose
// unconverted.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm{vector-transpose-lowering=llvmintr})
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 48d5b40e
// phifuzz: antidote = invalid-ir in convert-vector-to-llvm by TransposeOpToMatrixTransposeOpLowering: veto vector.transpose /index>/
func.func @main(%v: vector<2x2xindex>) -> vector<2x2xindex> {
  %0 = vector.transpose %v, [1, 0] : vector<2x2xindex> to vector<2x2xindex>
  return %0 : vector<2x2xindex>
}
