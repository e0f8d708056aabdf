// Any program will do.
// Beside: cmpf-false-of-int-to-float
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main(%x: i32) -> i32 {
  return %x : i32
}
