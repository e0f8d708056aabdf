// The LLVM expansion of index.ceildivs negates a negative dividend, which overflows for the
// smallest one.
// Area: other
// Origin: campaign
// Confirmed: LLVM's JIT gives 4611686018427387904 where the definition gives its negative.
// phifuzz: pipeline = builtin.module(convert-index-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts)
// phifuzz: entry = @main
// phifuzz: arg0 = [-9223372036854775808]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 795a2d0b
// phifuzz: antidote = wrong-result in * by ConvertIndexCeilDivS: excuse index.ceildivs when $0 == min or $0 == -9223372036854775808
func.func @main(%n: index) -> index {
  %c2 = index.constant 2
  %0 = index.ceildivs %n, %c2
  return %0 : index
}
