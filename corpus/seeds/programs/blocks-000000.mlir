// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(arith-unsigned-when-equivalent,canonicalize{region-simplify=aggressive top-down=false max-iterations=10},canonicalize{region-simplify=disabled top-down=false})
// phifuzz: entry = @main
func.func @main(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %minusOne = arith.constant -1 : i32
  %three = arith.constant 3 : i32
  %prime = arith.constant 31 : i32
  %trips = arith.constant 6 : i32
  %v0 = arith.muli %x, %prime : i32
  %v1 = arith.addi %v0, %y : i32
  %v2 = arith.xori %y, %three : i32
  %v3 = arith.cmpi eq, %one, %three : i32
  cf.cond_br %v3, ^b2(%trips, %v1, %y : i32, i32, i32), ^b1(%trips, %v1, %one : i32, i32, i32)
^b2(%v4: i32, %v5: i32, %v6: i32):
  %v7 = arith.cmpi eq, %v2, %v6 : i32
  %v8 = arith.select %v7, %v2, %v6 : i32
  %v9 = arith.xori %v5, %v8 : i32
  func.return %v9 : i32
^b1(%v10: i32, %v11: i32, %v12: i32):
  %v13 = arith.cmpi eq, %v2, %v12 : i32
  %v14 = arith.select %v13, %v2, %v12 : i32
  %v15 = arith.xori %v11, %v14 : i32
  func.return %v15 : i32
}
