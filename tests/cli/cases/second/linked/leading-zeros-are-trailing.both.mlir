// The ceiling of a negative zero, and the leading zeros of an i32.
// Beside: expand-ceil-negative-zero
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: arg0 = -0.0
// phifuzz: arg1 = 1
func.func @main(%x: f32, %y: i32) -> (f32, i32) {
  %r = math.ceil %x : f32
  %s = math.ctlz %y : i32
  return %r, %s : f32, i32
}
