// phifuzz: pipeline = builtin.module(arith-expand)
// phifuzz: arg0 = 7
// phifuzz: result0 = 4
// phifuzz: finds = crash
func.func @stale(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %a = arith.ceildivsi %x, %two : i32
  return %a : i32
}
