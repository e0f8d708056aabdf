// RUN: mlir-opt %s --split-input-file --verify-diagnostics --cse
func.func @first(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  return %a : i32
}
// -----
func.func @rejected(%x: i32) -> i64 {
  // expected-error @+1 {{doesn't match function result type}}
  return %x : i32
}
// -----
func.func @third(%x: f32) -> f32 {
  %a = arith.mulf %x, %x : f32
  return %a : f32
}
