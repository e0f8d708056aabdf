// A shift that brings in bits of the high half.
// Beside: wide-shift-by-zero
// phifuzz: pipeline = builtin.module(arith-emulate-wide-int)
// phifuzz: arg0 = -1
func.func @main(%x: i32) -> i32 {
  %c8 = arith.constant 8 : i64
  %wide = arith.extsi %x : i32 to i64
  %shifted = arith.shrui %wide, %c8 : i64
  %r = arith.trunci %shifted : i64 to i32
  return %r : i32
}
