// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(lift-cf-to-scf,cse,canonicalize{region-simplify=aggressive max-iterations=10})
// phifuzz: entry = @main
func.func @main(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %minusOne = arith.constant -1 : i32
  %three = arith.constant 3 : i32
  %prime = arith.constant 31 : i32
  %trips = arith.constant 6 : i32
  %v0 = arith.cmpi eq, %y, %one : i32
  cf.cond_br %v0, ^b2(%trips, %x, %y : i32, i32, i32), ^b1(%trips, %x, %y : i32, i32, i32)
^b2(%v1: i32, %v2: i32, %v3: i32):
  %v4 = arith.xori %v2, %x : i32
  func.return %v4 : i32
^b1(%v5: i32, %v6: i32, %v7: i32):
  %v8 = arith.xori %v6, %x : i32
  func.return %v8 : i32
^b3(%v9: i32, %v10: i32, %v11: i32):
  %v12 = arith.muli %v10, %prime : i32
  %v13 = arith.addi %v12, %v11 : i32
  cf.br ^b1(%v9, %v13, %prime : i32, i32, i32)
}
