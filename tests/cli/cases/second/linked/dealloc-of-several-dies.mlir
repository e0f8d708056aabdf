// One op frees two buffers.
// Beside: dealloc-simplification-call
// phifuzz: pipeline = builtin.module(buffer-deallocation-simplification)
func.func @main() {
  %true = arith.constant true
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  bufferization.dealloc (%a, %b : memref<2xi32>, memref<2xi32>) if (%true, %true)
  return
}
