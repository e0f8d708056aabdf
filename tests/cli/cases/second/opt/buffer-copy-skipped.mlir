// An insertion into a constant, which must be copied first.
// Beside: bufferize-loop-yields-read-only
// phifuzz: pipeline = builtin.module(one-shot-bufferize)
// phifuzz: arg0 = 7
// phifuzz: arg1 = 1
func.func @main(%x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %changed = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %r = tensor.extract %changed[%i] : tensor<2xi32>
  return %r : i32
}
