// Clean: each toy.twice has a defining op to be hoisted to.
// RUN: toy-opt %s --toy-hoist --toy-lower --cse
func.func @f(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %other = arith.xori %x, %y : i32
  %a = toy.twice %sum : i32
  %r = arith.ori %a, %other : i32
  return %r : i32
}
