// The first maximum is of two zeros, and the second of ordinary numbers.
// Beside: expand-maximumf-zeros
// phifuzz: pipeline = builtin.module(arith-expand)
// phifuzz: arg0 = 0.0
// phifuzz: arg1 = -0.0
// phifuzz: arg2 = 1.0
// phifuzz: arg3 = 2.0
func.func @main(%a: f32, %b: f32, %x: f32, %y: f32) -> (f32, f32) {
  %r = arith.maximumf %a, %b : f32
  %s = arith.maximumf %x, %y : f32
  return %r, %s : f32, f32
}
