// A chain of two subtractions.
// Beside: subi-zero-of-dynamic-shape
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main(%a: i32, %b: i32, %c: i32) -> i32 {
  %d = arith.subi %a, %b : i32
  %r = arith.subi %d, %c : i32
  return %r : i32
}
