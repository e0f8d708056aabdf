// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(sccp,cse)
// phifuzz: entry = @main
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
  %v1 = arith.cmpi sge, %v0, %y : i32
  cf.cond_br %v1, ^b2(%x : i32), ^b1(%y : i32)
^b2(%v2: i32):
  %v3 = memref.load %hash[] : memref<i32>
  %v4 = arith.xori %v3, %v2 : i32
  func.return %v4 : i32
^b4(%v11: i32, %v12: i32):
  %v13 = memref.load %hash[] : memref<i32>
  %v14 = arith.muli %v13, %prime : i32
  %v15 = arith.addi %v14, %v11 : i32
  memref.store %v15, %hash[] : memref<i32>
  %v16 = memref.load %hash[] : memref<i32>
  %v17 = arith.muli %v16, %prime : i32
  %v18 = arith.addi %v17, %v11 : i32
  memref.store %v18, %hash[] : memref<i32>
  cf.br ^b1(%y : i32)
^b5(%v19: i32):
  cf.br ^b1(%v19 : i32)
^b1(%v5: i32):
  %v6 = memref.load %hash[] : memref<i32>
  %v7 = arith.xori %v6, %v5 : i32
  func.return %v7 : i32
^b6(%v20: i32):
  cf.br ^b1(%x : i32)
^b3(%v8: i32):
  %v9 = memref.load %hash[] : memref<i32>
  %v10 = arith.xori %v9, %v8 : i32
  func.return %v10 : i32
^b7(%v21: i32):
  %v22 = memref.load %hash[] : memref<i32>
  %v23 = arith.muli %v22, %prime : i32
  %v24 = arith.addi %v23, %v21 : i32
  memref.store %v24, %hash[] : memref<i32>
  %v25 = memref.load %hash[] : memref<i32>
  %v26 = arith.muli %v25, %prime : i32
  %v27 = arith.addi %v26, %v21 : i32
  memref.store %v27, %hash[] : memref<i32>
  cf.br ^b1(%y : i32)
}
