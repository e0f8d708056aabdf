// The first pass packs the buffer, which the pointers of the last no longer show.
// phifuzz: pipeline = builtin.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1 memref-load-bitwidth=8}),canonicalize,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)
func.func @main(%m: memref<8xi4>) -> vector<8xi4> {
  %c0 = arith.constant 0 : index
  %0 = vector.load %m[%c0] : memref<8xi4>, vector<8xi4>
  return %0 : vector<8xi4>
}
