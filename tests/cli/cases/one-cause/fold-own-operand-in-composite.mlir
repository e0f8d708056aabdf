// phifuzz: pipeline = builtin.module(convert-scf-to-cf,composite-fixed-point-pass{pipeline=canonicalize,cse})
// phifuzz: entry = @main
module {
  func.func @main(%arg0: memref<8xi32>) {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<8xi32>
    %1 = arith.trunci %0 : i32 to i1
    scf.if %1 {
      %2 = arith.trunci %0 : i32 to i1
      scf.if %2 {
      } else {
        %c0_i63 = arith.constant 0 : i63
        %c1_i63 = arith.constant 1 : i63
        scf.for %arg1 = %c0_i63 to %c0_i63 step %c1_i63  : i63 {
        }
      }
    }
    return
  }
}
