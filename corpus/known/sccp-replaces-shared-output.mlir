// SCCP replaces the shared output of an scf.forall by its constant initial value.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(sccp)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 0ae5f1fe
// phifuzz: antidote = invalid-ir in sccp|int-range-optimizations saying /output block argument/: remove scf.forall results
func.func @main(%part: tensor<1xi32>) -> tensor<4xi32> {
  %ones = arith.constant dense<1> : tensor<4xi32>
  %r = scf.forall (%i) in (2) shared_outs(%out = %ones) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
