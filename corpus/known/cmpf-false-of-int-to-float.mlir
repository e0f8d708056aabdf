// The canonicalizer dies on a comparison with the predicate false of a converted integer and a
// constant.
// Area: other
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// Later: fixed in 24
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 19, 22
// phifuzz: id = 6dc829ec
// phifuzz: antidote = crash|hang|invalid-ir|wrong-result in * by CmpFIntToFPConst: veto arith.cmpf /predicate = (0|15) /
module {
  func.func @main(%arg0: i32) {
    %0 = arith.sitofp %arg0 : i32 to f32
    %cst = arith.constant 1.000000e+00 : f32
    %1 = arith.cmpf false, %0, %cst : f32
    %2 = arith.extui %1 : i1 to i32
    return
  }
}
