// An acc.host_data in the body of a function.
// Beside: acc-host-data-false-if-drops-blocks
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main(%m: memref<8xi32>) {
  %device = acc.use_device varPtr(%m : memref<8xi32>) -> memref<8xi32>
  acc.host_data dataOperands(%device : memref<8xi32>) {
    acc.terminator
  }
  return
}
