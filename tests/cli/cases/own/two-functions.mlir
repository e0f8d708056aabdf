func.func private @half(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.shrsi %x, %one : i32
  return %0 : i32
}

func.func @main(%x: i32) -> i32 {
  %0 = func.call @half(%x) : (i32) -> i32
  %1 = arith.addi %0, %x : i32
  return %1 : i32
}
