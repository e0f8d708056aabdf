// An affine remainder.
// Beside: affine-simplify-nested-quotients
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main(%i: index) -> index {
  %r = affine.apply affine_map<()[s] -> (s mod 3)>()[%i]
  return %r : index
}
