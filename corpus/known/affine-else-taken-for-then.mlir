// Dependence analysis finds nothing for an access in the else branch of an affine.if whose
// condition never holds. A store is then overlooked by scalar replacement, and a sequential loop is
// made parallel.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [2, 5], where the definitions give [5, 5].
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-scalrep))
// phifuzz: arg0 = 5
// phifuzz: arg1 = [1, 2]
// phifuzz: expect1 = [5, 5]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = efdf8ff8
// phifuzz: antidote = wrong-result in affine-*: remove affine.load|affine.store second-region parent(affine.if); remove affine.for|affine.if|affine.parallel second-region parent(affine.if)
func.func @main(%x: i32, %m: memref<2xi32>) {
  affine.for %i = 1 to 2 {
    %old = affine.load %m[%i] : memref<2xi32>
    affine.store %x, %m[%i] : memref<2xi32>
    affine.if affine_set<(i) : (i - 2 >= 0)>(%i) {
    } else {
      %new = affine.load %m[%i] : memref<2xi32>
      affine.store %new, %m[%i - 1] : memref<2xi32>
    }
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module(func.func(affine-parallelize))
// phifuzz: arg0 = [1, 2, 3, 4]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
func.func @main(%m: memref<4xi32>) {
  affine.for %i = 1 to 4 {
    affine.if affine_set<(i) : (i - 8 >= 0)>(%i) {
    } else {
      %x = affine.load %m[%i - 1] : memref<4xi32>
      affine.store %x, %m[%i] : memref<4xi32>
    }
  }
  return
}
