// A vector of i1 is loaded and stored as packed bits, although a memref of i1 has a byte for each
// element.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 0 for the second lane, where the definitions give 1.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm)
// phifuzz: arg0 = [0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 575cc414
// phifuzz: antidote = wrong-result in convert-vector-to-llvm|convert-to-llvm|finalize-memref-to-llvm|convert-gpu-to-nvvm|convert-gpu-to-rocdl: remove vector.*load|vector.*store|vector.transfer_* /memref<[0-9?x]*i1[,>]/
func.func @main(%flags: memref<2xi1>) -> vector<2xi1> {
  %c0 = arith.constant 0 : index
  %0 = vector.load %flags[%c0] : memref<2xi1>, vector<2xi1>
  return %0 : vector<2xi1>
}
