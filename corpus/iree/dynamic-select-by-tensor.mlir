// Expanding the shapes of an `arith.select` selects between extents with its tensor of conditions.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: shape1 = [1]
// phifuzz: shape2 = [1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-global-opt-expand-tensor-shapes: skip if arith.select
func.func @main(%arg0: tensor<?xi32>, %arg1: tensor<?xi32>, %arg2: tensor<?xi1>) -> tensor<?xi32> {
  %0 = arith.select %arg2, %arg0, %arg1 : tensor<?xi1>, tensor<?xi32>
  return %0 : tensor<?xi32>
}
