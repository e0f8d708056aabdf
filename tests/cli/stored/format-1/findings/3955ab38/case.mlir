// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
module {
  llvm.func @main(%arg0: i32, %arg1: i32) -> i32 {
    llvm.switch %arg0 : i32, ^bb1(%arg0 : i32) [
      0: ^bb1(%arg1 : i32),
      1: ^bb1(%arg0 : i32),
      2: ^bb1(%arg0 : i32)
    ]
  ^bb1(%0: i32):  // 4 preds: ^bb0, ^bb0, ^bb0, ^bb0
    llvm.return %arg0 : i32
  }
}
