// remove-dead-values drops other arguments of a block than it drops operands of the branches to it. The IR is then wrong, or invalid.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output returns the second argument on one path, where the source always
// returns the first.
// Upstream: https://github.com/llvm/llvm-project/issues/217015
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in remove-dead-values: remove * blocks not child(* unreachable)
module {
  llvm.func @main(%arg0: i32, %arg1: i32) -> i32 {
    llvm.br ^bb1(%arg1 : i32)
  ^bb1(%0: i32):  // pred: ^bb0
    %1 = llvm.icmp "slt" %arg0, %arg1 : i32
    llvm.cond_br %1, ^bb2(%arg0 : i32), ^bb3(%arg0, %arg0, %0 : i32, i32, i32)
  ^bb2(%2: i32):  // pred: ^bb1
    llvm.br ^bb3(%2, %arg0, %arg1 : i32, i32, i32)
  ^bb3(%3: i32, %4: i32, %5: i32):  // 2 preds: ^bb1, ^bb2
    llvm.return %4 : i32
  }
}

// -----

// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in remove-dead-values saying /operands for successor/: remove * blocks not child(* unreachable)
module {
  func.func @main(%arg0: i32, %arg1: i32) {
    %0 = arith.cmpi ult, %arg0, %arg1 : i32
    cf.cond_br %0, ^bb1(%arg0 : i32), ^bb2(%arg0 : i32)
  ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb2
    return
  ^bb2(%2: i32):  // pred: ^bb0
    cf.br ^bb1(%2 : i32)
  }
}
