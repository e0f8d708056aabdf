// The vectorizer puts the vector of a constant in the first loop that uses it, and uses it again
// after that loop.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = c7c15291
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in affine-super-vectorize saying /does not dominate/: remove arith.* from(arith.constant) after(affine.for) in(affine.for)
module {
  func.func @main() {
    %c1_i32 = arith.constant 1 : i32
    affine.for %arg0 = 0 to 2 {
      affine.for %arg1 = 1 to 2 {
        %1 = arith.subi %c1_i32, %c1_i32 : i32
      }
      %0 = arith.xori %c1_i32, %c1_i32 : i32
    }
    return
  }
}
