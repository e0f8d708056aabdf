// A branch that chooses between two arguments.
// Beside: index-switch-wide-case
// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
func.func @main(%first: i1, %a: i32, %b: i32) -> i32 {
  %r = scf.if %first -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}
