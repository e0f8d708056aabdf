// The verifier compares the numbers of operands and device types only when there are operands.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt accepts it. The verifier demands equal numbers wherever there is an operand.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a clause with a device type but no operand
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 19, 22
// phifuzz: id = d13cc5d6
// phifuzz: antidote = accepts-invalid in verify saying /a device type but no operand/: remove acc.* /DeviceType = \[#/
func.func @f() {
  %v0 = arith.constant 3 : i32
  "acc.parallel"() <{asyncOperandsDeviceType = [#acc.device_type<nvidia>], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({
    acc.yield
  }) : () -> ()
  return
}
