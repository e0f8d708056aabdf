// The parser of a loop's gang clause expects a comma before the first value of every segment but
// the first.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not read back what it prints.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = a2e5eba5
// phifuzz: antidote = round-trip in print saying /acc clause gang: expected '}'/: remove acc.loop /gangOperandsSegments = array<i32: [0-9]+,/
func.func @f(%n: i32) {
  "acc.loop"(%n, %n) <{gangOperandsArgType = [#acc.gang_arg_type<Num>, #acc.gang_arg_type<Num>], gangOperandsDeviceType = [#acc.device_type<none>, #acc.device_type<host>], gangOperandsSegments = array<i32: 1, 1>, independent = [#acc.device_type<none>], unstructured, operandSegmentSizes = array<i32: 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0>}> ({
    acc.yield
  }) : (i32, i32) -> ()
  return
}
