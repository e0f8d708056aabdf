// The greater of two ordinary numbers.
// Beside: expand-maximumf-zeros
// phifuzz: pipeline = builtin.module(arith-expand)
// phifuzz: arg0 = 1.0
// phifuzz: arg1 = 2.0
func.func @main(%x: f32, %y: f32) -> f32 {
  %r = arith.maximumf %x, %y : f32
  return %r : f32
}
