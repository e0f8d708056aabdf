// The result of an `scf.forall` that writes nothing is replaced by poison, although it is the
// shared output.
// Area: other
// Origin: campaign
// Confirmed: The output returns `ub.poison`.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: entry = @main
// phifuzz: shape1 = [1, 1, 1, 1, 1]
// phifuzz: arg0 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in remove-dead-values: remove scf.forall results
module {
  func.func @main(%arg0: index, %arg1: tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32> {
    %0 = scf.forall (%arg2, %arg3) in (%arg0, %arg0) shared_outs(%arg4 = %arg1) -> (tensor<?x?x?x?x?xi32>) {
      scf.forall.in_parallel {
      }
    }
    return %0 : tensor<?x?x?x?x?xi32>
  }
}
