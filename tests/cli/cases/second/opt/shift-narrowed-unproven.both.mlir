// A byte is shifted by 32, and a number that needs 64 bits by 4.
// Beside: narrowing-shift-amount
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})
// phifuzz: arg0 = 1
// phifuzz: arg1 = 4294967296
func.func @main(%byte: i8, %x: i64) -> (i64, i64) {
  %c4 = arith.constant 4 : i64
  %c32 = arith.constant 32 : i64
  %wide = arith.extui %byte : i8 to i64
  %r = arith.shrsi %wide, %c32 : i64
  %s = arith.shrui %x, %c4 : i64
  return %r, %s : i64, i64
}
