// A ceiling division that leaves a remainder.
// Beside: intrange-ceildivsi-min
// phifuzz: pipeline = builtin.module(int-range-optimizations)
// phifuzz: arg0 = 7
func.func @main(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.ceildivsi %x, %two : i32
  return %r : i32
}
