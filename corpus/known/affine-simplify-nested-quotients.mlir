// Simplifying a sum of products that is divided twice by a symbol dies.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = crash
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 89bdaffd
// phifuzz: antidote = crash in * saying /getAffineBinaryOpExpr/: remove affine.* /div s[0-9]/
func.func @main(%n: index) -> index {
  %i = affine.apply affine_map<()[n] -> (((n * n + n * 2) floordiv n) floordiv n)>()[%n]
  return %i : index
}
