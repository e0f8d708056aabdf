// The copy into the fast buffer stands at the start of the block, above the op that defines the
// buffer. That needs a test of dominance, which would not mend affine-data-copy-after-dealloc.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/issues/216630
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-data-copy-generate))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 5048e1c4
// phifuzz: antidote = invalid-ir in affine-data-copy-generate saying /dominate/: remove affine.load|affine.store from(* /-> \(memref/)
func.func @main(%m: memref<1xi32>) {
  %x = affine.load %m[0] : memref<1xi32>
  %late = memref.alloc() : memref<1x1xi32>
  %y = affine.load %late[0, 0] : memref<1x1xi32>
  return
}
