// Five more verifiers test the defining op of a data operand without checking that there is one.
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a data operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.parallel dataOperands(%a : memref<i32>) {
    acc.yield
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a data operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.serial dataOperands(%a : memref<i32>) {
    acc.yield
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a data operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.kernels dataOperands(%a : memref<i32>) {
    acc.terminator
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a data operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.host_data dataOperands(%a : memref<i32>) {
    acc.terminator
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a data operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.update dataOperands(%a : memref<i32>)
  return
}
