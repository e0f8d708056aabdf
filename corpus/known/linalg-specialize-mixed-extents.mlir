// A generic op that transposes is specialized to linalg.transpose also where an extent is static on
// one side and dynamic on the other, which that op refuses.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(linalg-specialize-generic-ops)
// phifuzz: shape1 = [3, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = ae29d6a7
// phifuzz: antidote = invalid-ir in * by *LinalgSpecializationPattern saying /doesn't match dim\(input/: veto linalg.generic /\?/
func.func @main(%in: tensor<1x3xf32>, %out: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%in : tensor<1x3xf32>) outs(%out : tensor<?x1xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}
