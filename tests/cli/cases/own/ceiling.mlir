// A division that rounds up.
// phifuzz: pipeline = builtin.module(arith-expand)
func.func @thirds(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %q = arith.ceildivui %x, %three : i32
  return %q : i32
}
