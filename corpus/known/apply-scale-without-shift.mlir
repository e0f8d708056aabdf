// The 32-bit lowering of `apply_scale` shifts by -1 for a shift of 0, which the lowering of
// `tosa.mul` may give it.
// Area: other
// Origin: campaign
// Confirmed: The output has `arith.shli` by the shift less one.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-arith{include-apply-rescale=true use-32-bit=true}))
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in tosa-to-arith with /use-32-bit/: excuse tosa.apply_scale when $2 == 0
// phifuzz: antidote = wrong-result in tosa-to-arith with /use-32-bit/ showing poison: remove tosa.apply_scale /tensor<.*i32>, tensor<.*i32>, /
module {
  func.func @main(%arg0: i32, %arg1: i8) -> i1 {
    %0 = tosa.apply_scale %arg0, %arg0, %arg1 {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i1
    return %0 : i1
  }
}
