// A small shift of a number that needs 64 bits.
// Beside: narrowing-shift-amount
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})
// phifuzz: arg0 = 4294967296
func.func @main(%x: i64) -> i64 {
  %c4 = arith.constant 4 : i64
  %r = arith.shrui %x, %c4 : i64
  return %r : i64
}
