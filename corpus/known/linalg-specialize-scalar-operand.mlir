// The pattern that splits off transposes and broadcasts dies on an operand that is a scalar.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/189212
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(linalg-specialize-generic-ops)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 43802244
// phifuzz: antidote = crash|hang|invalid-ir in * by DecomposeProjectedPermutation: veto linalg.generic /: \((.*, )?([if][0-9]|index).*\) ->/
#scalar = affine_map<(i, j) -> ()>
#matrix = affine_map<(i, j) -> (i, j)>
func.func @main(%x: i32, %t: tensor<7x6xi32>) -> tensor<7x6xi32> {
  %r = linalg.generic {indexing_maps = [#scalar, #matrix, #matrix], iterator_types = ["parallel", "parallel"]}
      ins(%x, %t : i32, tensor<7x6xi32>) outs(%t : tensor<7x6xi32>) {
  ^bb0(%scalar: i32, %in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<7x6xi32>
  return %r : tensor<7x6xi32>
}
