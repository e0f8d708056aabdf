// An integration test as people write them: all that it does is print.
// phifuzz: pipeline = builtin.module(convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-libm,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)
memref.global "private" constant @table : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @consume(memref<?xf32>, index) -> index
func.func private @printF64(f64)
func.func @main(%byte: i8, %half: f16) {
  %c0 = arith.constant 0 : index
  %table = memref.get_global @table : memref<2x3xf32>
  %column = memref.subview %table[0, 1] [2, 1] [1, 1] : memref<2x3xf32> to memref<2xf32, strided<[3], offset: 1>>
  %copy = memref.alloc() {alignment = 64} : memref<2xf32>
  memref.copy %column, %copy : memref<2xf32, strided<[3], offset: 1>> to memref<2xf32>
  %unranked = memref.cast %copy : memref<2xf32> to memref<*xf32>
  call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()
  %dynamic = memref.cast %copy : memref<2xf32> to memref<?xf32>
  %n = call @consume(%dynamic, %c0) : (memref<?xf32>, index) -> index
  %pair = vector.load %copy[%c0] : memref<2xf32>, vector<2xf32>
  %first = memref.load %copy[%c0] : memref<2xf32>
  %error = math.erf %first : f32
  vector.print %pair : vector<2xf32>
  vector.print %error : f32
  vector.print %n : index
  vector.print %byte : i8
  vector.print %half : f16
  %double = arith.extf %first : f32 to f64
  call @printF64(%double) : (f64) -> ()
  memref.dealloc %copy : memref<2xf32>
  return
}
