// A subscript that uses `%0#1` twice prints, but the parser stops at the second `#`.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not read back what it prints.
// Upstream: https://github.com/llvm/llvm-project/pull/215539
// Later: fixed in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = 5ba83a78
// phifuzz: antidote = round-trip in print saying /affine subscript: unexpected result number/: remove affine.* from(* /-> \(.*,/)
func.func @main(%m: memref<4x4xi32>, %n: index) -> i32 {
  %i:2 = affine.delinearize_index %n into (2, 2) : index, index
  %x = "affine.load"(%m, %i#1) <{map = affine_map<(i) -> (i, i)>}> : (memref<4x4xi32>, index) -> i32
  return %x : i32
}
