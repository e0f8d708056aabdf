// The lowering refuses a store before an inner loop, but not a copy or a load. Every thread of the
// inner loop then runs it.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: in the output of mlir-opt each thread copies the whole row while the
// others store to it.
// phifuzz: pipeline = builtin.module(eliminate-empty-tensors,one-shot-bufferize,convert-linalg-to-parallel-loops,scf-forall-to-parallel,func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu)
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in convert-parallel-loops-to-gpu showing race: remove memref.copy|memref.load before(scf.parallel) parent(scf.parallel)
module {
  func.func @main() {
    %cst = arith.constant dense<1> : tensor<5x4xi32>
    %cst_0 = arith.constant dense<1> : tensor<1x4xi32>
    %0 = scf.forall (%arg0) in (4) shared_outs(%arg1 = %cst) -> (tensor<5x4xi32>) {
      %extracted_slice = tensor.extract_slice %arg1[%arg0, 0] [1, 4] [1, 1] : tensor<5x4xi32> to tensor<1x4xi32>
      %1 = tensor.empty() : tensor<1x4xi32>
      %mapped = linalg.map ins(%cst_0, %extracted_slice : tensor<1x4xi32>, tensor<1x4xi32>) outs(%1 : tensor<1x4xi32>)
        (%in: i32, %in_1: i32, %init: i32) {
          linalg.yield %in_1 : i32
        }
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %mapped into %arg1[%arg0, 0] [1, 4] [1, 1] : tensor<1x4xi32> into tensor<5x4xi32>
      }
    }
    return
  }
}
