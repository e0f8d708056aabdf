// A switch with two small cases.
// Beside: index-switch-wide-case
// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: arg0 = 1
// phifuzz: arg1 = 10
// phifuzz: arg2 = 20
func.func @main(%n: index, %a: i32, %b: i32) -> i32 {
  %r = scf.index_switch %n -> i32
  case 1 {
    scf.yield %a : i32
  }
  case 2 {
    scf.yield %b : i32
  }
  default {
    scf.yield %b : i32
  }
  return %r : i32
}
