// When an scf.if that feeds scf.condition is moved into the loop's body, an argument of the first
// region that it yields is used in the second.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by WhileMoveIfDown saying /dominate/: veto scf.while child(scf.if child(scf.yield argument(scf.while)))
module {
  func.func @f0(%arg0: i32) -> i32 {
    %0 = ub.poison : i32
    %true = arith.constant true
    %1:3 = scf.while (%arg1 = %arg0, %arg2 = %arg0, %arg3 = %0) : (i32, i32, i32) -> (i32, i32, i32) {
      %2 = scf.if %true -> (i32) {
        scf.yield %arg2 : i32
      } else {
        scf.yield %0 : i32
      }
      scf.condition(%true) %2, %0, %arg1 : i32, i32, i32
    } do {
    ^bb0(%arg1: i32, %arg2: i32, %arg3: i32):
      scf.yield %arg1, %0, %arg3 : i32, i32, i32
    }
    return %1#2 : i32
  }
}
