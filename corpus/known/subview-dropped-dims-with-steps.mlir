// Which dimensions a subview drops is worked out from strides. That goes wrong where several have
// one element and a step is not 1.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(expand-strided-metadata)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = d2febda1
// phifuzz: antidote = invalid-ir|crash|wrong-result in *: remove memref.subview|tensor.*_slice /static_sizes = array<i64:[^>]* 1,[^>]* 1[,>]|static_sizes = array<i64:[^>]* 1, 1[,>]/ not /static_strides = array<i64: 1(, 1)*>/
func.func @main(%m: memref<2x1xi32>, %from: memref<1xi32>) {
  %view = memref.subview %m[0, 0] [1, 1] [1, 2] : memref<2x1xi32> to memref<1xi32, strided<[1]>>
  memref.copy %from, %view : memref<1xi32> to memref<1xi32, strided<[1]>>
  return
}

// -----
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
func.func @main(%m: memref<2x2x2xi32>, %out: memref<1x1xi32>) {
  %c0 = arith.constant 0 : index
  %view = memref.subview %m[%c0, 0, 0] [1, 1, 1] [2, 1, 2]
      : memref<2x2x2xi32> to memref<1x1xi32, strided<[8, 2], offset: ?>>
  memref.copy %view, %out : memref<1x1xi32, strided<[8, 2], offset: ?>> to memref<1x1xi32>
  return
}

// -----
// phifuzz: pipeline = builtin.module(one-shot-bufferize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
func.func @main() {
  %t = arith.constant dense<1> : tensor<1x1x1xi32>
  %slice = tensor.extract_slice %t[0, 0, 0] [1, 1, 1] [2, 1, 2] : tensor<1x1x1xi32> to tensor<1x1xi32>
  return
}

// -----

// Folding the subview into a load uses the dimensions although they could not be worked out.
// phifuzz: pipeline = builtin.module(fold-memref-alias-ops)
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @main(%m: memref<1x2xi32>, %i: index) -> i32 {
  %view = memref.subview %m[0, 1] [1, 1] [2, 3] : memref<1x2xi32> to memref<1xi32, strided<[4], offset: 1>>
  %x = memref.load %view[%i] : memref<1xi32, strided<[4], offset: 1>>
  return %x : i32
}
