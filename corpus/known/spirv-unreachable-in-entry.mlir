// ub.unreachable becomes spirv.Unreachable wherever it stands, and that op's verifier refuses a
// function's first block.
// Area: gpu
// Origin: hand
// Confirmed: `mlir-opt` alone.
// phifuzz: pipeline = builtin.module(convert-ub-to-spirv)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
func.func private @never_called() {
  ub.unreachable
}
