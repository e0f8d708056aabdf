// A slice that is fused with its producer becomes a copy outside the loop over workgroups.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx1100})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-verify-workgroup-distribution: skip if tensor.extract_slice from0(arith.*|math.*)
module {
  func.func @main(%arg0: tensor<11xi32>) -> tensor<2xi32> {
    %cst = arith.constant dense<[0, 4, 4194305, -2, -8, -2147483647, 1025, 9, -1672333995, 1, -5]> : tensor<11xi32>
    %0 = arith.muli %arg0, %cst : tensor<11xi32>
    %extracted_slice = tensor.extract_slice %0[5] [2] [1] : tensor<11xi32> to tensor<2xi32>
    return %extracted_slice : tensor<2xi32>
  }
}
