// Once ^loop is unreachable, its argument is replaced by the value that comes back, so the muli
// uses its own result. Canonicalization then rewrites that op for ever.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish.
// Upstream: https://github.com/llvm/llvm-project/pull/221152
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = hang
// phifuzz: releases = 19, 22
// phifuzz: id = 5140ab6b
// phifuzz: antidote = hang in canonicalize|composite-fixed-point-pass|inline|remove-dead-values: remove * blocks
func.func @f() {
  %poison = ub.poison : i32
  %false = arith.constant false
  %true = arith.constant true
  %c31 = arith.constant 31 : i32
  cf.cond_br %true, ^done, ^loop(%poison : i32)
^loop(%x: i32):
  %next = arith.muli %x, %c31 : i32
  cf.cond_br %false, ^latch, ^done
^latch:
  cf.br ^loop(%next : i32)
^done:
  return
}
