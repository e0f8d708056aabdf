// phifuzz: pipeline = builtin.module(func.func(acc-loop-tiling))
module {
  func.func @main(%arg0: i64, %arg1: i64) {
    acc.loop worker(%arg0 : i64) tile({%arg0 : i64}) control(%arg2 : i64) = (%arg1 : i64) to (%arg1 : i64)  step (%arg1 : i64) {
      acc.yield
    } attributes {auto_ = [#acc.device_type<none>]}
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(func.func(acc-loop-tiling))
module {
  func.func @main(%arg0: i32) {
    acc.loop gang({num=%arg0 : i32, dim=%arg0 : i32}) tile({%arg0 : i32, %arg0 : i32, %arg0 : i32}) control(%arg1 : i32, %arg2 : i32, %arg3 : i32) = (%arg0, %arg0, %arg0 : i32, i32, i32) to (%arg0, %arg0, %arg0 : i32, i32, i32)  step (%arg0, %arg0, %arg0 : i32, i32, i32) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    return
  }
}
