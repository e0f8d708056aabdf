// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(func.func(canonicalize{top-down=false max-iterations=2}),cse)
// phifuzz: entry = @main
// phifuzz: grid = 4, 1, 2
// phifuzz: arg0 = [0, -1, 0x7fffffff]
// phifuzz: shape1 = [2, 3]
// phifuzz: arg1 = [1.5, -0.0, inf, nan, 0x7fc00000, 1e-40]
// phifuzz: arg2 = true
// phifuzz: expect0 = [0, -1]
// phifuzz: result0 = 7
func.func @main(%a: memref<16xi32>, %b: memref<?x?xf32>, %c: i1) -> i32 {
  %seven = arith.constant 7 : i32
  return %seven : i32
}
