// A subgroup reduction of i8 gives LLVM's AMDGPU back end an operation that it cannot promote.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile dies on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx1100})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 3.14
// phifuzz: antidote = crash in iree-hal-serialize-target-executables with /device=hip/ saying /Do not know how to promote/: skip if func.func
func.func @main(%arg0: tensor<32xi8>) -> tensor<i8> {
  %cst = arith.constant dense<0> : tensor<i8>
  %reduced = linalg.reduce { arith.addi } ins(%arg0 : tensor<32xi8>) outs(%cst : tensor<i8>) dimensions = [0]
  return %reduced : tensor<i8>
}
