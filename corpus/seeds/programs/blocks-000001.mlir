// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(lift-cf-to-scf)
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
  %v0 = arith.cmpi ugt, %zero, %one : i32
  cf.cond_br %v0, ^b2(%x, %x : i32, i32), ^b1(%zero, %y : i32, i32)
^b2(%v1: i32, %v2: i32):
  %v3 = memref.load %hash[] : memref<i32>
  %v4 = arith.xori %v3, %y : i32
  func.return %v4 : i32
^b1(%v5: i32, %v6: i32):
  %v7 = memref.load %hash[] : memref<i32>
  %v8 = arith.xori %v7, %y : i32
  func.return %v8 : i32
}
