// The lowering of scf.index_switch cuts the selector and the cases to 32 bits.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 4, where the definitions give 2.
// Upstream: https://github.com/llvm/llvm-project/pull/111590
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: arg0 = 0
// phifuzz: result0 = 2
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 2435ac1a
// phifuzz: antidote = wrong-result|invalid-ir in convert-scf-to-cf: remove scf.index_switch /[0-9]{10}/; excuse scf.index_switch when $0 > 2147483647 or $0 < -2147483648
// phifuzz: antidote = invalid-ir in translate saying /Duplicate integer as switch case/: remove scf.index_switch /[0-9]{10}/
func.func @main(%n: index) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %chosen = scf.index_switch %n -> i32
  case 4294967296 {
    scf.yield %two : i32
  }
  default {
    scf.yield %one : i32
  }
  %r = arith.addi %chosen, %chosen : i32
  return %r : i32
}
