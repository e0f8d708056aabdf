// Unlike the compute constructs, acc.data does not count the device types of async and wait.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt accepts it. The dialect keeps one device type for each operand, and the
// compute constructs check that.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a data construct whose operands and device types do not pair up
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 22
// phifuzz: id = de8ada7c
// phifuzz: antidote = accepts-invalid in verify saying /data construct whose operands and device types/: remove acc.data
func.func @f(%v0: memref<8xi32>) {
  %v1 = "acc.create"(%v0) <{varType = i32, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (memref<8xi32>) -> (memref<8xi32>)
  %v2 = arith.constant 5 : i32
  "acc.data"(%v2, %v1) <{hasWaitDevnum = [false], waitOperandsSegments = array<i32: 1>, operandSegmentSizes = array<i32: 0, 0, 1, 1>}> ({
    acc.terminator
  }) : (i32, memref<8xi32>) -> ()
  return
}
