// The check of private, firstprivate and reduction operands tests their defining op without
// checking that there is one. It is inlined at nine places.
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.parallel private(%a : memref<i32>) {
    acc.yield
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.parallel firstprivate(%a : memref<i32>) {
    acc.yield
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.parallel reduction(%a : memref<i32>) {
    acc.yield
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.serial private(%a : memref<i32>) {
    acc.yield
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.serial firstprivate(%a : memref<i32>) {
    acc.yield
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>) {
  acc.serial reduction(%a : memref<i32>) {
    acc.yield
  }
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>, %n: i32) {
  acc.loop private(%a : memref<i32>) control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>, %n: i32) {
  acc.loop firstprivate(%a : memref<i32>) control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a privatized operand that no data clause op defines
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @f(%a: memref<i32>, %n: i32) {
  acc.loop reduction(%a : memref<i32>) control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}
