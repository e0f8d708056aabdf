// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
module {
  func.func @main(%arg0: i32) -> i32 {
    %true = arith.constant true
    %c1_i32 = arith.constant 1 : i32
    cf.cond_br %true, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %arg0 : i32
  ^bb2:  // pred: ^bb0
    return %c1_i32 : i32
  }
}
