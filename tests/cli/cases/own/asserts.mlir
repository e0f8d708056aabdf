// RUN: mlir-opt %s --split-input-file --pass-pipeline='builtin.module(cse,toy-assert)'
func.func @square(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.muli %a, %a : i32
  return %b : i32
}

// -----

func.func @product(%x: i64, %y: i64) -> i64 {
  %a = arith.muli %x, %y : i64
  return %a : i64
}

// -----

func.func @difference(%x: i32, %y: i32) -> i32 {
  %a = arith.subi %x, %y : i32
  return %a : i32
}
