// RUN: sed s/i32/i64/g %s | mlir-opt -sccp
func.func @f(%a: i32) -> i32 {
  %r = arith.addi %a, %a : i32
  return %r : i32
}
