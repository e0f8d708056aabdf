// The number that is rounded lies just below a half, and the ceiling is of a whole number.
// Beside: expand-round-below-half
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: arg0 = 0x3effffff
// phifuzz: arg1 = 2.0
func.func @main(%x: f32, %y: f32) -> (f32, f32) {
  %r = math.round %x : f32
  %s = math.ceil %y : f32
  return %r, %s : f32, f32
}
