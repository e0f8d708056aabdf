// Normalizing a view with an offset makes it longer by that offset, and memref.dim then gives the
// new length.
// Area: other
// Origin: campaign
// Confirmed: The output takes the dim of a memref<15xi32>.
// Later: live in 24
// phifuzz: pipeline = builtin.module(normalize-memrefs)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in normalize-memrefs: remove memref.dim from0(* /-> .*(strided|affine_map)/)
module {
  func.func @main(%arg0: memref<1x1xi32>) -> index {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [14], sizes: [1], strides: [1] : memref<1x1xi32> to memref<1xi32, strided<[1], offset: 14>>
    %c0 = arith.constant 0 : index
    %dim = memref.dim %reinterpret_cast, %c0 : memref<1xi32, strided<[1], offset: 14>>
    return %dim : index
  }
}
