// phifuzz: pipeline = builtin.module(canonicalize,convert-elementwise-to-linalg,one-shot-bufferize)
// phifuzz: entry = @main
// phifuzz: shape0 = [8]
module {
  func.func @main(%arg0: memref<?xi16>, %arg1: memref<8xi16>) {
    %0 = bufferization.to_tensor %arg0 restrict : memref<?xi16> to tensor<?xi16>
    %1 = arith.subi %0, %0 : tensor<?xi16>
    %2 = arith.subi %1, %0 : tensor<?xi16>
    bufferization.materialize_in_destination %2 in writable %arg1 : (tensor<?xi16>, memref<8xi16>) -> ()
    return
  }
}
