// Aggressive region simplification leaves this loop broken, and the next fold dies.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize{region-simplify=aggressive})
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = d76cbe3b
// phifuzz: antidote = crash|invalid-ir in * by region?simplification: remove func.func|gpu.func blocks
// phifuzz: antidote = crash in * by none showing after-invalid-ir: rewrite /region-simplify=aggressive/ to /region-simplify=normal/ if func.func|gpu.func blocks
module {
  func.func @main(%arg0: i32, %arg1: i32) {
    cf.switch %arg0 : i32, [
      default: ^bb4(%arg1, %arg0, %arg1 : i32, i32, i32),
      0: ^bb2(%arg1, %arg1 : i32, i32),
      1: ^bb2(%arg1, %arg1 : i32, i32),
      2: ^bb6(%arg1, %arg1 : i32, i32)
    ]
  ^bb1(%0: i32, %1: i32, %2: i32):  // 4 preds: ^bb1, ^bb3, ^bb4, ^bb6
    %3 = arith.cmpi ult, %2, %1 : i32
    %4 = arith.addi %0, %arg1 : i32
    %5 = arith.cmpi sgt, %4, %arg0 : i32
    %6 = arith.andi %5, %3 : i1
    cf.cond_br %6, ^bb1(%4, %arg0, %2 : i32, i32, i32), ^bb2(%4, %1 : i32, i32)
  ^bb2(%7: i32, %8: i32):  // 6 preds: ^bb0, ^bb0, ^bb1, ^bb3, ^bb4, ^bb6
    %9 = arith.cmpi sgt, %7, %arg0 : i32
    cf.cond_br %9, ^bb3(%7, %arg1 : i32, i32), ^bb5
  ^bb3(%10: i32, %11: i32):  // pred: ^bb2
    %12 = arith.andi %8, %arg1 : i32
    cf.switch %12 : i32, [
      default: ^bb1(%10, %arg1, %11 : i32, i32, i32),
      0: ^bb2(%10, %8 : i32, i32)
    ]
  ^bb4(%13: i32, %14: i32, %15: i32):  // pred: ^bb0
    %16 = arith.cmpi ult, %15, %14 : i32
    %17 = arith.addi %13, %arg1 : i32
    %18 = arith.cmpi sgt, %17, %arg0 : i32
    %19 = arith.andi %18, %16 : i1
    cf.cond_br %19, ^bb1(%17, %arg1, %15 : i32, i32, i32), ^bb2(%17, %14 : i32, i32)
  ^bb5:  // pred: ^bb2
    return
  ^bb6(%20: i32, %21: i32):  // pred: ^bb0
    %22 = arith.andi %arg0, %arg1 : i32
    cf.switch %22 : i32, [
      default: ^bb1(%20, %arg0, %21 : i32, i32, i32),
      0: ^bb2(%20, %arg1 : i32, i32)
    ]
  }
}
