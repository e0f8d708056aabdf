// An acc.loop with bounds, and no loop in it.
// Beside: acc-tiling-container-loop
// phifuzz: pipeline = builtin.module(func.func(acc-loop-tiling))
func.func @main(%n: index, %m: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  acc.loop control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
    memref.store %i, %m[%i] : memref<8xindex>
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}
