// A dialect that only the test plugin has, above a shift that one of its passes gets wrong.
// phifuzz: pipeline = builtin.module(toy-lower,cse,toy-wrong-shift)
func.func @f(%x: i32, %y: i32) -> i32 {
  %two = arith.constant 2 : i32
  %a = toy.twice %x : i32
  %b = arith.xori %a, %y : i32
  %c = arith.shrsi %b, %two : i32
  %d = toy.twice %c : i32
  return %d : i32
}
