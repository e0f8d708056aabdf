// phifuzz: pipeline = builtin.module(convert-func-to-llvm,expand-strided-metadata,lower-affine,finalize-memref-to-llvm,convert-arith-to-llvm,reconcile-unrealized-casts)
func.func @tail(%all: memref<?x4xindex>, %v: vector<2x2xi16>) -> (memref<3xindex, strided<[1], offset: 1>>, vector<2x2xi16>) {
  %row = memref.subview %all[0, 1] [1, 3] [1, 1] : memref<?x4xindex> to memref<3xindex, strided<[1], offset: 1>>
  %twice = arith.addi %v, %v : vector<2x2xi16>
  return %row, %twice : memref<3xindex, strided<[1], offset: 1>>, vector<2x2xi16>
}
