// A comparison of numbers that differ only in their high halves.
// Beside: narrowing-signed-op-on-unsigned-range
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})
// phifuzz: arg0 = 4294967296
// phifuzz: arg1 = 0
func.func @main(%a: i64, %b: i64) -> i1 {
  %r = arith.cmpi sgt, %a, %b : i64
  return %r : i1
}
