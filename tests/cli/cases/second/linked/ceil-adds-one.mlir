// The ceiling of a whole number.
// Beside: expand-ceil-negative-zero
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: arg0 = 2.0
func.func @main(%x: f32) -> f32 {
  %r = math.ceil %x : f32
  return %r : f32
}
