// The leading zeros of an i32.
// Beside: expand-ctlz-odd-width
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: arg0 = 1
func.func @main(%x: i32) -> i32 {
  %r = math.ctlz %x : i32
  return %r : i32
}
