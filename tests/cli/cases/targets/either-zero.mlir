// The first minimum may be either zero, and so may the second.
// phifuzz: pipeline = builtin.module(convert-to-llvm)
// phifuzz: arg0 = [0.0, -0.0]
// phifuzz: arg1 = -0.0
func.func @main(%v: vector<2xf32>, %start: f32) -> f32 {
  %least = vector.reduction <minnumf>, %v, %start : vector<2xf32> into f32
  return %least : f32
}
