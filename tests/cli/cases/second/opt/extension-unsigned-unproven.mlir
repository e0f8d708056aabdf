// The sign extension of an argument.
// Beside: unsigned-when-equivalent-float-constant
// phifuzz: pipeline = builtin.module(arith-unsigned-when-equivalent)
// phifuzz: arg0 = -1
func.func @main(%x: i32) -> i64 {
  %r = arith.extsi %x : i32 to i64
  return %r : i64
}
