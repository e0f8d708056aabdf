// A strided slice of an insertion is taken from the inserted vector, although that is narrower in a
// dimension which the slice does not name.
// Area: other
// Origin: campaign
// Confirmed: The output returns only ones, although column 0 is the argument's.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in * by fold on vector.*_strided_slice: remove vector.extract_strided_slice from0(vector.insert_strided_slice)
module {
  func.func @main(%arg0: vector<4x3xi32>) -> vector<2x3xi32> {
    %cst = arith.constant dense<1> : vector<3x2xi32>
    %0 = vector.insert_strided_slice %cst, %arg0 {offsets = [1, 1], strides = [1, 1]} : vector<3x2xi32> into vector<4x3xi32>
    %1 = vector.extract_strided_slice %0 {offsets = [2], sizes = [2], strides = [1]} : vector<4x3xi32> to vector<2x3xi32>
    return %1 : vector<2x3xi32>
  }
}
