// The exclusive or of two arguments.
// phifuzz: pipeline = builtin.module(toy-expand-xor)
func.func @main(%a: i32, %b: i32) -> i32 {
  %r = arith.xori %a, %b : i32
  return %r : i32
}
