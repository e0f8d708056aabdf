// A shift that moves bits into the high half.
// Beside: wide-shift-by-zero
// phifuzz: pipeline = builtin.module(arith-emulate-wide-int)
// phifuzz: arg0 = 0x12345678
func.func @main(%x: i32) -> i32 {
  %c8 = arith.constant 8 : i64
  %c32 = arith.constant 32 : i64
  %wide = arith.extui %x : i32 to i64
  %shifted = arith.shli %wide, %c8 : i64
  %high = arith.shrui %shifted, %c32 : i64
  %r = arith.trunci %high : i64 to i32
  return %r : i32
}
