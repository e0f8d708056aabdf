// Region simplification erases a block argument whose range the analysis keeps. A new argument at
// the same address is then replaced by that constant.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output compares with 6 where the source compares with an argument.
// Upstream: https://github.com/llvm/llvm-project/pull/188992
// phifuzz: pipeline = builtin.module(cse,int-range-optimizations)
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module {
  func.func @main(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c3_i32 = arith.constant 3 : i32
    %c31_i32 = arith.constant 31 : i32
    %c6_i32 = arith.constant 6 : i32
    %0 = arith.xori %arg0, %arg1 : i32
    %1 = arith.muli %arg0, %c31_i32 : i32
    %2 = arith.addi %1, %0 : i32
    %3 = arith.andi %0, %c3_i32 : i32
    cf.switch %3 : i32, [
      default: ^bb1(%c6_i32, %2, %arg1 : i32, i32, i32),
      0: ^bb2(%c6_i32, %2, %arg0, %0 : i32, i32, i32, i32),
      1: ^bb1(%c6_i32, %2, %0 : i32, i32, i32),
      2: ^bb3(%c6_i32, %2, %arg0, %0 : i32, i32, i32, i32)
    ]
  ^bb1(%4: i32, %5: i32, %6: i32):  // 2 preds: ^bb0, ^bb0
    %7 = arith.cmpi eq, %0, %0 : i32
    cf.cond_br %7, ^bb4(%4, %5, %c3_i32 : i32, i32, i32), ^bb5(%4, %5, %6, %6 : i32, i32, i32, i32)
  ^bb2(%8: i32, %9: i32, %10: i32, %11: i32):  // 3 preds: ^bb0, ^bb3, ^bb5
    %12 = arith.muli %9, %c31_i32 : i32
    %13 = arith.addi %12, %11 : i32
    %14 = arith.cmpi slt, %0, %0 : i32
    %15 = arith.select %14, %0, %0 : i32
    cf.br ^bb6(%8, %13, %0 : i32, i32, i32)
  ^bb3(%16: i32, %17: i32, %18: i32, %19: i32):  // pred: ^bb0
    %20 = arith.cmpi ult, %arg1, %18 : i32
    cf.cond_br %20, ^bb7(%16, %17, %0 : i32, i32, i32), ^bb2(%16, %17, %0, %19 : i32, i32, i32, i32)
  ^bb4(%21: i32, %22: i32, %23: i32):  // pred: ^bb1
    %24 = arith.cmpi eq, %23, %arg0 : i32
    %25 = arith.select %24, %c31_i32, %23 : i32
    %26 = arith.xori %22, %6 : i32
    return %26 : i32
  ^bb5(%27: i32, %28: i32, %29: i32, %30: i32):  // pred: ^bb1
    %31 = arith.cmpi ult, %arg1, %29 : i32
    cf.cond_br %31, ^bb6(%27, %28, %0 : i32, i32, i32), ^bb2(%27, %28, %6, %30 : i32, i32, i32, i32)
  ^bb6(%32: i32, %33: i32, %34: i32):  // 2 preds: ^bb2, ^bb5
    %35 = arith.cmpi eq, %34, %arg0 : i32
    %36 = arith.xori %33, %0 : i32
    return %36 : i32
  ^bb7(%37: i32, %38: i32, %39: i32):  // pred: ^bb3
    %40 = arith.cmpi eq, %39, %arg0 : i32
    %41 = arith.select %40, %c31_i32, %39 : i32
    %42 = arith.xori %38, %19 : i32
    return %42 : i32
  }
}
