// phifuzz: pipeline = builtin.module(remove-dead-values)
func.func private @spin(%x: f64) -> i32 {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  %r:2 = scf.while (%a = %one, %b = %x) : (i32, f64) -> (i32, f64) {
    scf.condition(%true) %a, %b : i32, f64
  } do {
  ^bb0(%a: i32, %b: f64):
    scf.yield %one, %x : i32, f64
  }
  return %r#0 : i32
}
func.func @main(%x: f64) -> i32 {
  %r = call @spin(%x) : (f64) -> i32
  return %r : i32
}
