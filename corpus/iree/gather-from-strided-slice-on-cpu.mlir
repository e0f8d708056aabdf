// A gather from a slice with a stride is not converted for the CPU, and leaves a cast.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-hal-serialize-target-executables with /llvm-cpu/ saying /unrealized_conversion_cast/: skip if linalg.generic holds(tensor.extract)
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<4xi32>) -> tensor<4xi32> {
    %extracted_slice = tensor.extract_slice %arg0[0] [2] [2] : tensor<4xi32> to tensor<2xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg0 : tensor<4xi32>, tensor<4xi32>) outs(%arg0 : tensor<4xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = linalg.index 0 : index
      %c1 = arith.constant 1 : index
      %2 = arith.minui %1, %c1 : index
      %extracted = tensor.extract %extracted_slice[%2] : tensor<2xi32>
      linalg.yield %extracted : i32
    } -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
