// Folding a `linalg.copy` of a fill forgets that the copy casts.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in canonicalize saying /fill value type/: skip if linalg.copy
func.func @main(%arg0: tensor<i16>, %arg1: tensor<i32>) -> tensor<i32> {
  %c1_i16 = arith.constant 1 : i16
  %0 = linalg.fill ins(%c1_i16 : i16) outs(%arg0 : tensor<i16>) -> tensor<i16>
  %1 = linalg.copy {cast = #linalg.type_fn<cast_signed>} ins(%0 : tensor<i16>) outs(%arg1 : tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}
