// A loop's result is written in place, although the loop may yield a buffer that is not writable.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner finds 5 in the buffer. Without `writable`, to_tensor's definition forbids
// writing to it.
// Later: live in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize{allow-return-allocs-from-loops=true})
// phifuzz: arg0 = 5
// phifuzz: arg1 = [1]
// phifuzz: expect1 = [1]
// phifuzz: result0 = 5
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: antidote = wrong-result in one-shot-bufferize: remove scf.for|scf.while child(scf.yield from(bufferization.to_tensor|arith.constant /-> \(tensor/))
// phifuzz: antidote = wrong-result in one-shot-bufferize showing undefined-behaviour: remove scf.index_switch child(scf.yield from(bufferization.to_tensor|arith.constant /-> \(tensor/))
func.func @main(%x: i32, %m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1> : tensor<4xi32>
  %t = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %ones) -> tensor<4xi32> {
    %view = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %view : tensor<4xi32>
  }
  %changed = tensor.insert %x into %t[%c0] : tensor<4xi32>
  %r = tensor.extract %changed[%c0] : tensor<4xi32>
  return %r : i32
}
