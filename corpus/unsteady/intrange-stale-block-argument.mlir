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
// phifuzz: id = 8c829ee6
// phifuzz: antidote = wrong-result in int-range-optimizations by none: remove func.func|gpu.func blocks
// phifuzz: antidote = wrong-result in unknown with /int-range-optimizations/: remove func.func|gpu.func blocks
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

// -----
// phifuzz: pipeline = builtin.module(int-range-optimizations)
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module {
  func.func @main(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %c-1_i32 = arith.constant -1 : i32
    %c3_i32 = arith.constant 3 : i32
    %c31_i32 = arith.constant 31 : i32
    %c6_i32 = arith.constant 6 : i32
    %0 = arith.addi %c3_i32, %arg1 : i32
    %1 = arith.cmpi slt, %0, %0 : i32
    cf.cond_br %1, ^bb1(%c6_i32, %arg0, %0, %c31_i32 : i32, i32, i32, i32), ^bb2(%c6_i32, %arg0, %0, %arg1 : i32, i32, i32, i32)
  ^bb1(%2: i32, %3: i32, %4: i32, %5: i32):  // pred: ^bb0
    %6 = arith.muli %3, %c31_i32 : i32
    %7 = arith.addi %6, %0 : i32
    %8 = arith.xori %7, %c1_i32 : i32
    return %8 : i32
  ^bb2(%9: i32, %10: i32, %11: i32, %12: i32):  // pred: ^bb0
    %13 = arith.cmpi eq, %10, %11 : i32
    cf.cond_br %13, ^bb3(%9, %10, %12, %0 : i32, i32, i32, i32), ^bb4(%9, %10, %c3_i32 : i32, i32, i32)
  ^bb3(%14: i32, %15: i32, %16: i32, %17: i32):  // pred: ^bb2
    %18 = arith.muli %15, %c31_i32 : i32
    %19 = arith.addi %18, %12 : i32
    %20 = arith.xori %19, %c1_i32 : i32
    return %20 : i32
  ^bb4(%21: i32, %22: i32, %23: i32):  // pred: ^bb2
    %24 = arith.muli %22, %c31_i32 : i32
    %25 = arith.addi %24, %23 : i32
    %26 = call @helper(%c0_i32, %11) : (i32, i32) -> i32
    %27 = arith.cmpi ult, %25, %26 : i32
    cf.cond_br %27, ^bb5(%21, %25, %23, %12 : i32, i32, i32, i32), ^bb6(%21, %25 : i32, i32)
  ^bb5(%28: i32, %29: i32, %30: i32, %31: i32):  // pred: ^bb4
    %32 = arith.muli %29, %c31_i32 : i32
    %33 = arith.addi %32, %26 : i32
    %34 = arith.xori %33, %c1_i32 : i32
    return %34 : i32
  ^bb6(%35: i32, %36: i32):  // pred: ^bb4
    %37 = arith.cmpi ugt, %c31_i32, %arg1 : i32
    %38 = arith.select %37, %26, %26 : i32
    %39 = arith.muli %36, %c31_i32 : i32
    %40 = arith.addi %39, %38 : i32
    cf.br ^bb7(%35, %40, %arg1, %38 : i32, i32, i32, i32)
  ^bb7(%41: i32, %42: i32, %43: i32, %44: i32):  // pred: ^bb6
    %45 = arith.muli %42, %c31_i32 : i32
    %46 = arith.addi %45, %23 : i32
    %47 = arith.xori %46, %c1_i32 : i32
    return %47 : i32
  }
  func.func private @helper(%arg0: i32, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c-1_i32 = arith.constant -1 : i32
    %c3_i32 = arith.constant 3 : i32
    %c31_i32 = arith.constant 31 : i32
    %c6_i32 = arith.constant 6 : i32
    %0 = arith.cmpi ult, %c3_i32, %arg1 : i32
    %1 = arith.select %0, %arg1, %c31_i32 : i32
    %2 = arith.cmpi eq, %arg0, %1 : i32
    cf.cond_br %2, ^bb1(%c6_i32, %arg0 : i32, i32), ^bb2(%c6_i32, %arg0 : i32, i32)
  ^bb1(%3: i32, %4: i32):  // pred: ^bb0
    %5 = arith.xori %4, %1 : i32
    return %5 : i32
  ^bb2(%6: i32, %7: i32):  // pred: ^bb0
    %8 = arith.xori %7, %1 : i32
    return %8 : i32
  }
}

// -----
// phifuzz: pipeline = builtin.module(mem2reg{region-simplify=false},int-range-optimizations,duplicate-function-elimination)
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
func.func @main(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %minusOne = arith.constant -1 : i32
  %three = arith.constant 3 : i32
  %prime = arith.constant 31 : i32
  %trips = arith.constant 6 : i32
  %fuel = memref.alloca() : memref<i32>
  %hash = memref.alloca() : memref<i32>
  memref.store %trips, %fuel[] : memref<i32>
  memref.store %x, %hash[] : memref<i32>
  %v0 = memref.load %hash[] : memref<i32>
  %v1 = arith.cmpi eq, %v0, %one : i32
  cf.cond_br %v1, ^b7(%three : i32), ^b1(%zero : i32)
^b7(%v2: i32):
  %v3 = memref.load %hash[] : memref<i32>
  %v4 = arith.cmpi ugt, %v3, %y : i32
  cf.cond_br %v4, ^b6(%x, %v2 : i32, i32), ^b2(%v2, %prime : i32, i32)
^b1(%v5: i32):
  %v6 = memref.load %hash[] : memref<i32>
  %v7 = arith.cmpi ugt, %v6, %y : i32
  cf.cond_br %v7, ^b6(%x, %v5 : i32, i32), ^b2(%v5, %prime : i32, i32)
^b6(%v8: i32, %v9: i32):
  %v10 = memref.load %hash[] : memref<i32>
  %v11 = arith.muli %v10, %prime : i32
  %v12 = arith.addi %v11, %v8 : i32
  memref.store %v12, %hash[] : memref<i32>
  %v13 = arith.xori %v8, %v9 : i32
  %v14 = arith.cmpi eq, %v8, %v9 : i32
  cf.cond_br %v14, ^b9(%prime : i32), ^b4(%v9 : i32)
^b2(%v15: i32, %v16: i32):
  %v17 = memref.load %hash[] : memref<i32>
  %v18 = arith.muli %v17, %prime : i32
  %v19 = arith.addi %v18, %v15 : i32
  memref.store %v19, %hash[] : memref<i32>
  %v20 = arith.addi %v16, %one : i32
  %v21 = arith.cmpi eq, %v16, %x : i32
  cf.cond_br %v21, ^b5(%zero : i32), ^b3(%prime, %zero : i32, i32)
^b9(%v22: i32):
  %v23 = memref.load %hash[] : memref<i32>
  %v24 = arith.muli %v23, %prime : i32
  %v25 = arith.addi %v24, %one : i32
  memref.store %v25, %hash[] : memref<i32>
  %v26 = memref.load %hash[] : memref<i32>
  %v27 = arith.xori %v26, %prime : i32
  func.return %v27 : i32
^b4(%v28: i32):
  %v29 = memref.load %hash[] : memref<i32>
  %v30 = arith.muli %v29, %prime : i32
  %v31 = arith.addi %v30, %one : i32
  memref.store %v31, %hash[] : memref<i32>
  %v32 = memref.load %hash[] : memref<i32>
  %v33 = arith.xori %v32, %prime : i32
  func.return %v33 : i32
^b5(%v34: i32):
  %v35 = memref.load %hash[] : memref<i32>
  %v36 = arith.muli %v35, %prime : i32
  %v37 = arith.addi %v36, %v20 : i32
  memref.store %v37, %hash[] : memref<i32>
  %v38 = memref.load %hash[] : memref<i32>
  %v39 = arith.xori %v38, %prime : i32
  func.return %v39 : i32
^b3(%v40: i32, %v41: i32):
  %v42 = memref.load %hash[] : memref<i32>
  %v43 = arith.muli %v42, %prime : i32
  %v44 = arith.addi %v43, %v40 : i32
  memref.store %v44, %hash[] : memref<i32>
  %v45 = arith.xori %v40, %v41 : i32
  %v46 = arith.cmpi eq, %v40, %v41 : i32
  %v47 = memref.load %fuel[] : memref<i32>
  %v48 = arith.addi %v47, %minusOne : i32
  memref.store %v48, %fuel[] : memref<i32>
  %v49 = arith.cmpi sgt, %v48, %zero : i32
  %v50 = arith.andi %v49, %v46 : i1
  cf.cond_br %v50, ^b8(%v20 : i32), ^b4(%v20 : i32)
^b8(%v51: i32):
  %v52 = memref.load %hash[] : memref<i32>
  %v53 = arith.cmpi ugt, %v52, %y : i32
  cf.cond_br %v53, ^b6(%x, %v51 : i32, i32), ^b2(%v51, %v20 : i32, i32)
}
