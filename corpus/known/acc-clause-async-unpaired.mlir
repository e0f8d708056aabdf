// No data clause op checks that its async operands and their device types pair up.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt accepts it. The dialect keeps one device type for each async operand, and the
// compute constructs check that.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a data clause op whose async values and device types do not pair up
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 19, 22
// phifuzz: id = efe6838b
// phifuzz: antidote = accepts-invalid in verify saying /data clause op whose async values/: remove acc.* /dataClause/
func.func @f(%v0: memref<i32>, %v1: i32) {
  %v2 = "acc.cache"(%v0) <{varType = i32, asyncOperandsDeviceType = [#acc.device_type<nvidia>], operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (memref<i32>) -> (memref<i32>)
  return
}
