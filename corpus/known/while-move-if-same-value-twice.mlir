// When an scf.if that feeds scf.condition is moved into the loop's body, a value that it yields
// twice comes out as the poison of its else branch.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 1.0, where the definitions give 0.0.
// Upstream: https://github.com/llvm/llvm-project/issues/219456
// Later: fixed in 24
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(convert-scf-to-cf,lift-cf-to-scf,canonicalize{top-down=false})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = ba74e4d2
// phifuzz: antidote = wrong-result|invalid-ir|crash in * by WhileMoveIfDown: veto scf.while child(scf.condition repeats)
module {
  func.func @main(%arg0: memref<7xf32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 1.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %c-2147483640 = arith.constant -2147483640 : index
    %c-2147483631 = arith.constant -2147483631 : index
    %0:2 = scf.for %arg1 = %c-2147483640 to %c-2147483631 step %c1 iter_args(%arg2 = %cst, %arg3 = %cst) -> (f32, f32) {
      %1 = memref.load %arg0[%c0] : memref<7xf32>
      memref.store %arg3, %arg0[%c1] : memref<7xf32>
      scf.yield %1, %1 : f32, f32
    }
    return
  }
}
