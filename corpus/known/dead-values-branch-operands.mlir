// remove-dead-values drops a dead argument of a block, and keeps the operand of one of the branches
// to it.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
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
