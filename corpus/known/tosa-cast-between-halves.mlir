// The lowering of a cast between bf16 and f16 makes a truncation between types of one width.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in tosa-to-linalg on tosa.cast: remove tosa.cast /f16>.* -> .*f16>/
module {
  func.func @main(%arg0: tensor<1x1xbf16>) {
    %0 = tosa.cast %arg0 : (tensor<1x1xbf16>) -> tensor<1x1xf16>
    return
  }
}
