// A transfer is taken to overwrite its whole tensor when it is masked or has fewer dimensions, so
// the new buffer is not filled from the old one.
// Area: other
// Origin: campaign
// Confirmed: The output writes one element of a fresh buffer of two, and returns it.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in one-shot-bufferize showing undefined-value: remove vector.transfer_write /tensor</
// phifuzz: antidote = wrong-result in one-shot-bufferize on vector.transfer_write: remove vector.transfer_write /\(vector<[a-z].*tensor</
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2xi32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<1> : vector<i32>
    %0 = vector.transfer_write %cst, %arg0[%c0] : vector<i32>, tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
