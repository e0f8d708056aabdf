// Clean: what is shifted is never negative.
// phifuzz: pipeline = builtin.module(toy-lower,toy-wrong-shift)
func.func @f(%x: i32) -> i32 {
  %mask = arith.constant 255 : i32
  %two = arith.constant 2 : i32
  %low = arith.andi %x, %mask : i32
  %a = toy.twice %low : i32
  %r = arith.shrsi %a, %two : i32
  return %r : i32
}
