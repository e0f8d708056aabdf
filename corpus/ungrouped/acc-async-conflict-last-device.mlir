// The bug of ../known/acc-async-conflict-last-device.mlir, under another id.
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = wait with and without values for one device type
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 19, 22
func.func @f(%v0: memref<4x8xf32>, %v2: i32) {
  %v1 = "acc.getdeviceptr"(%v0) <{varType = f32, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (memref<4x8xf32>) -> (memref<4x8xf32>)
  "acc.update"(%v2, %v1) <{hasWaitDevnum = [false], waitOnly = [#acc.device_type<radeon>], waitOperandsDeviceType = [#acc.device_type<radeon>], waitOperandsSegments = array<i32: 1>, operandSegmentSizes = array<i32: 0, 0, 1, 1>}> : (i32, memref<4x8xf32>) -> ()
  return
}
