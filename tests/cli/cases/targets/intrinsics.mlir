// No lowering makes these, so only the JIT holds the machine to them.
// phifuzz: pipeline = builtin.module(convert-func-to-llvm)
!pair = !llvm.struct<(i8, i1)>
func.func @main(%a: i8, %b: i8, %x: f32) -> (i1, i1, i1, i1, i1, i1, i8, i8, i8, i8, i8, i1, i1, i8) {
  %0 = "llvm.intr.sadd.with.overflow"(%a, %b) : (i8, i8) -> !pair
  %1 = "llvm.intr.uadd.with.overflow"(%a, %b) : (i8, i8) -> !pair
  %2 = "llvm.intr.ssub.with.overflow"(%a, %b) : (i8, i8) -> !pair
  %3 = "llvm.intr.usub.with.overflow"(%a, %b) : (i8, i8) -> !pair
  %4 = "llvm.intr.smul.with.overflow"(%a, %b) : (i8, i8) -> !pair
  %5 = "llvm.intr.umul.with.overflow"(%a, %b) : (i8, i8) -> !pair
  %o0 = llvm.extractvalue %0[1] : !pair
  %o1 = llvm.extractvalue %1[1] : !pair
  %o2 = llvm.extractvalue %2[1] : !pair
  %o3 = llvm.extractvalue %3[1] : !pair
  %o4 = llvm.extractvalue %4[1] : !pair
  %o5 = llvm.extractvalue %5[1] : !pair
  %s0 = llvm.intr.sadd.sat(%a, %b) : (i8, i8) -> i8
  %s1 = llvm.intr.uadd.sat(%a, %b) : (i8, i8) -> i8
  %s2 = llvm.intr.ssub.sat(%a, %b) : (i8, i8) -> i8
  %s3 = llvm.intr.usub.sat(%a, %b) : (i8, i8) -> i8
  %reversed = llvm.intr.bitreverse(%a) : (i8) -> i8
  %some = "llvm.intr.is.fpclass"(%x) {bit = 596 : i32} : (f32) -> i1
  %others = "llvm.intr.is.fpclass"(%x) {bit = 427 : i32} : (f32) -> i1
  // The second member lies after one byte of padding.
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i8, i16)> : (i32) -> !llvm.ptr
  %member = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i16)>
  %wide = llvm.sext %a : i8 to i16
  llvm.store %wide, %member : i16, !llvm.ptr
  %third = llvm.getelementptr %slot[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %byte = llvm.load %third : !llvm.ptr -> i8
  return %o0, %o1, %o2, %o3, %o4, %o5, %s0, %s1, %s2, %s3, %reversed, %some, %others, %byte : i1, i1, i1, i1, i1, i1, i8, i8, i8, i8, i8, i1, i1, i8
}
