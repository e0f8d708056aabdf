func.func @main(%x: i32) -> i32 {
  %0 = arith.addi %x, %x {mystery} : i32
  return %0 : i32
}
