// What the ops of tests/plugins/Saturating.cpp compute.

func.func private @clamp(%x: i64, %lowest: i64, %highest: i64) -> i64 {
  %above = arith.maxsi %x, %lowest : i64
  %within = arith.minsi %above, %highest : i64
  return %within : i64
}

func.func @addi_i32(%a: i32, %b: i32) -> i32 attributes {phifuzz.op = "sat.addi"} {
  %x = arith.extsi %a : i32 to i64
  %y = arith.extsi %b : i32 to i64
  %exact = arith.addi %x, %y : i64
  %lowest = arith.constant -2147483648 : i64
  %highest = arith.constant 2147483647 : i64
  %clamped = call @clamp(%exact, %lowest, %highest) : (i64, i64, i64) -> i64
  %result = arith.trunci %clamped : i64 to i32
  return %result : i32
}

func.func @subi_i16(%a: i16, %b: i16) -> i16 attributes {phifuzz.op = "sat.subi"} {
  %x = arith.extsi %a : i16 to i64
  %y = arith.extsi %b : i16 to i64
  %exact = arith.subi %x, %y : i64
  %lowest = arith.constant -32768 : i64
  %highest = arith.constant 32767 : i64
  %clamped = call @clamp(%exact, %lowest, %highest) : (i64, i64, i64) -> i64
  %result = arith.trunci %clamped : i64 to i16
  return %result : i16
}

func.func @addui_i32(%a: i32, %b: i32) -> i32 attributes {phifuzz.op = "sat.addui"} {
  %x = arith.extui %a : i32 to i64
  %y = arith.extui %b : i32 to i64
  %exact = arith.addi %x, %y : i64
  %lowest = arith.constant -2147483648 : i64
  %highest = arith.constant 4294967295 : i64
  %clamped = call @clamp(%exact, %lowest, %highest) : (i64, i64, i64) -> i64
  %result = arith.trunci %clamped : i64 to i32
  return %result : i32
}

func.func @muli_i8(%a: i8, %b: i8) -> i8 attributes {phifuzz.op = "sat.muli"} {
  %x = arith.extsi %a : i8 to i64
  %y = arith.extsi %b : i8 to i64
  %exact = arith.muli %x, %y : i64
  %lowest = arith.constant -128 : i64
  %highest = arith.constant 127 : i64
  %clamped = call @clamp(%exact, %lowest, %highest) : (i64, i64, i64) -> i64
  %result = arith.trunci %clamped : i64 to i8
  return %result : i8
}

func.func @divi_i32(%a: i32, %b: i32) -> i32 attributes {phifuzz.op = "sat.divi"} {
  %zero = arith.constant 0 : i32
  %defined = arith.cmpi ne, %b, %zero : i32
  cf.assert %defined, "the divisor is zero"
  %x = arith.extsi %a : i32 to i64
  %y = arith.extsi %b : i32 to i64
  %exact = arith.divsi %x, %y : i64
  %lowest = arith.constant -2147483648 : i64
  %highest = arith.constant 2147483647 : i64
  %clamped = call @clamp(%exact, %lowest, %highest) : (i64, i64, i64) -> i64
  %result = arith.trunci %clamped : i64 to i32
  return %result : i32
}

func.func @shli_i32(%a: i32, %b: i32 {phifuzz.attr = "amount"}) -> i32 attributes {phifuzz.op = "sat.shli"} {
  %x = arith.extsi %a : i32 to i64
  %y = arith.extsi %b : i32 to i64
  %exact = arith.shli %x, %y : i64
  %lowest = arith.constant -2147483648 : i64
  %highest = arith.constant 2147483647 : i64
  %clamped = call @clamp(%exact, %lowest, %highest) : (i64, i64, i64) -> i64
  %result = arith.trunci %clamped : i64 to i32
  return %result : i32
}
