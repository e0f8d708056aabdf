// ub.unreachable becomes spirv.Unreachable wherever it stands, and that op's verifier refuses a
// function's first block.
// Area: gpu
// Origin: hand
// Confirmed: `mlir-opt` alone.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-ub-to-spirv)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 726a8a9e
// phifuzz: antidote = invalid-ir in *-to-spirv saying /in reachable block/: remove ub.unreachable
func.func private @never_called() {
  ub.unreachable
}
