// A value that is used only in a block which a constant condition skips counts as dead. Its use there
// becomes a null operand.
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
func.func @f(%x: i32) -> i32 {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  cf.cond_br %true, ^taken, ^skipped
^taken:
  return %x : i32
^skipped:
  return %zero : i32
}
