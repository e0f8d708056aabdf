// The fold of two extracts joins their positions, although the first gave a vector of one element
// for a scalar.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-emulate-masked-load-store))
// phifuzz: finds = crash
// phifuzz: id = cca974e2
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in * saying /vector::ExtractOp::fold/: remove vector.extract from0(vector.extract /-> \(vector<1x[a-z]/)
module {
  func.func @main(%arg0: vector<1xf32>) -> vector<1xf32> {
    %0 = vector.extract %arg0[0] : vector<1xf32> from vector<1xf32>
    %1 = vector.extract %0[0] : vector<1xf32> from vector<1xf32>
    return %1 : vector<1xf32>
  }
}
