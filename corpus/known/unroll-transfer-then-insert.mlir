// The unrolled lowering of a read fuses it with an insert that takes the vector as its destination,
// as if it were the inserted value.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize,convert-vector-to-scf{full-unroll=true})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir|wrong-result in convert-vector-to-scf|transform-interpreter with /full-unroll=true|transform/: remove vector.insert from1(vector.transfer_read)
module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: tensor<1x1x1xi32>) -> vector<1x1x1xi32> {
    %0 = vector.transfer_read %arg2[%arg1, %arg1, %arg1], %arg0 {in_bounds = [true, false, true]} : tensor<1x1x1xi32>, vector<1x1x1xi32>
    %1 = vector.insert %arg0, %0 [0, %arg1, 0] : i32 into vector<1x1x1xi32>
    return %1 : vector<1x1x1xi32>
  }
}
