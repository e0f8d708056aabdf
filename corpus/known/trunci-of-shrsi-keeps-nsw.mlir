// Under a truncation the canonicalizer makes a signed shift unsigned, and keeps the nsw that held
// only for the signed one.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output truncates 4294967295 under nsw, which trunci's definition makes
// poison.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: arg0 = -1
// phifuzz: result0 = -1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 0bb9e36e
// phifuzz: antidote = wrong-result in * by TruncIShrSIToTrunciShrUI: veto arith.trunci /nsw/
func.func @main(%x: i64) -> i32 {
  %c32 = arith.constant 32 : i64
  %high = arith.shrsi %x, %c32 : i64
  %r = arith.trunci %high overflow<nsw> : i64 to i32
  return %r : i32
}
