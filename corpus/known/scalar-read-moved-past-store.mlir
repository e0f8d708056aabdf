// One element of a transfer_read becomes a load where the extraction is, behind any store between
// the two.
// Area: other
// Origin: campaign
// Confirmed: The output loads after the store.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-scalar-vector-transfer-lowering))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by RewriteScalarExtractOfTransferRead: veto vector.extract from0(vector.transfer_read /memref/)
module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) -> i32 {
    %0 = vector.transfer_read %arg0[], %arg1 : memref<i32>, vector<i32>
    memref.store %arg1, %arg0[] : memref<i32>
    %1 = vector.extract %0[] : i32 from vector<i32>
    return %1 : i32
  }
}
