// RUN: mlir-opt %s -transform-preload-library=transform-library-paths=%p/Inputs/library.mlir \
// RUN:   -transform-interpreter -o %t
// RUN: mlir-opt %t -cse | FileCheck %s
// RUN: not mlir-opt %s -transform-interpreter
func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.addi %a, %zero : i32
  return %r : i32
}
