// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: arg0 = -1
module {
  func.func @main(%arg0: i32) -> index {
    %0 = arith.index_cast %arg0 : i32 to index
    %1 = arith.index_castui %0 : index to i8
    %2 = arith.index_castui %1 : i8 to index
    return %2 : index
  }
}
