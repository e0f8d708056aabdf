// Folds of tosa make a constant of the result's type, also where that has a dynamic shape.
// Area: other
// Origin: sample
// Confirmed: mlir-opt cannot read its own output.
// Upstream: https://github.com/llvm/llvm-project/pull/212073
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * saying /constant has a dynamic shape/: remove tosa.* /-> .*\?/
// phifuzz: antidote = invalid-ir|crash in * on tosa.*: remove tosa.* /-> .*\?/ from(tosa.const) not from(* not is(tosa.const*))
func.func @f() -> tensor<?xi32> {
  %a = "tosa.const"() {values = dense<3> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tosa.const"() {values = dense<4> : tensor<2xi32>} : () -> tensor<2xi32>
  %s = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
