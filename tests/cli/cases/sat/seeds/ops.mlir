func.func @words(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0 = "sat.addi"(%a, %b) : (i32, i32) -> i32
  %1 = "sat.addui"(%a, %b) : (i32, i32) -> i32
  %2 = "sat.divi"(%a, %b) : (i32, i32) -> i32
  %3 = "sat.shli"(%a) {amount = 3 : i32} : (i32) -> i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

func.func @narrow(%a: i16, %b: i16, %c: i8, %d: i8) -> (i16, i8) {
  %0 = "sat.subi"(%a, %b) : (i16, i16) -> i16
  %1 = "sat.muli"(%c, %d) : (i8, i8) -> i8
  return %0, %1 : i16, i8
}
