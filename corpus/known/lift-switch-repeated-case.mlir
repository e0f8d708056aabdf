// cf.switch may have one case value twice, and is lifted to an scf.index_switch, which may not.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(lift-cf-to-scf)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
// phifuzz: id = 7ebb17e9
// phifuzz: antidote = invalid-ir in lift-cf-to-scf saying /duplicate case/: remove cf.switch
func.func @main(%x: i32) {
  cf.switch %x : i32, [default: ^end, 1: ^first, 1: ^second]
^first:
  cf.br ^end
^second:
  cf.br ^end
^end:
  return
}
