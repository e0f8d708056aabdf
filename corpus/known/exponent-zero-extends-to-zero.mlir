// The expansion of an extension of f8E8M0FNU shifts its bits into place, so its smallest number,
// 2^-127, becomes 0.
// Area: other
// Origin: campaign
// Confirmed: The output shifts the byte left by 23 and has no case for 0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-expand{include-f8e8m0=true})
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in arith-expand by F8E8M0ExtFOpConverter: remove arith.extf /f8E8M0FNU/
module {
  func.func @main(%arg0: f8E8M0FNU) -> f32 {
    %0 = arith.extf %arg0 : f8E8M0FNU to f32
    return %0 : f32
  }
}
