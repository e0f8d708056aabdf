// remove-dead-values dies on an scf.execute_region of several blocks, one of whose results is dead.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(int-range-optimizations,remove-dead-values)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in remove-dead-values: remove scf.execute_region /-> \(.*,/
// phifuzz: antidote = crash|invalid-ir in remove-dead-values: remove scf.execute_region blocks results
module {
  func.func @f1(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %0:2 = scf.execute_region -> (i32, i32) {
      cf.cond_br %arg0, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      scf.yield %arg2, %arg1 : i32, i32
    ^bb2:  // pred: ^bb0
      scf.yield %arg2, %arg2 : i32, i32
    }
    return %0#0 : i32
  }
}
