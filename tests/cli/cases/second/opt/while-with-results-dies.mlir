// An scf.while with two results.
// Beside: dead-values-parallel-reduction
// phifuzz: pipeline = builtin.module(remove-dead-values)
func.func @main(%x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %r:2 = scf.while (%i = %one, %a = %x) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %three : i32
    scf.condition(%more) %i, %a : i32, i32
  } do {
  ^bb0(%i: i32, %a: i32):
    %next = arith.addi %i, %one : i32
    %sum = arith.addi %a, %i : i32
    scf.yield %next, %sum : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
