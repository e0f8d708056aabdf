// phifuzz: pipeline = builtin.module(func.func(acc-loop-tiling))
module {
  func.func @main(%arg0: i32, %arg1: index) {
    acc.loop tile({%arg0 : i32, %arg0 : i32}) {
      scf.for %arg2 = %arg1 to %arg1 step %arg1 {
      }
      acc.yield
    } attributes {seq = [#acc.device_type<none>]}
    return
  }
}
