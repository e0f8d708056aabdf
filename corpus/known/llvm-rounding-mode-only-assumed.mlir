// The rounding mode of arith.truncf becomes that of a constrained intrinsic, which only assumes
// that the processor is set to it.
// Area: other
// Origin: hand
// Confirmed: mlir-runner gives 1, where the definitions give 0.99999994.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-arith-to-llvm)
// phifuzz: arg0 = 0.9999999999
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 53edf325
// phifuzz: antidote = wrong-result in *-to-llvm|convert-gpu-to-nvvm|convert-gpu-to-rocdl: remove arith.truncf /roundingmode = [1-4]/
func.func @main(%x: f64) -> f32 {
  %0 = arith.truncf %x toward_zero : f64 to f32
  return %0 : f32
}
