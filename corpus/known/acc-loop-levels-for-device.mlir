// A loop's worker and vector share their syntax with async: bare for a device type they do not
// parse back, and beside an operand they are lost.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
"builtin.module"() ({
  "func.func"() <{function_type = (i64, i64, i64) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: i64, %arg1: i64, %arg2: i64):
    "acc.loop"(%arg0, %arg2, %arg0, %arg2, %arg1, %arg1) <{operandSegmentSizes = array<i32: 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0>, seq = [#acc.device_type<none>], vector = [#acc.device_type<multicore>, #acc.device_type<default>, #acc.device_type<radeon>]}> ({
    ^bb0(%arg3: i64, %arg4: i64):
      "acc.yield"() : () -> ()
    }) : (i64, i64, i64, i64, i64, i64) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
"builtin.module"() ({
  "func.func"() <{function_type = (i64) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: i64):
    "acc.loop"(%arg0, %arg0, %arg0) <{independent = [#acc.device_type<none>], operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0>, worker = [#acc.device_type<star>]}> ({
    ^bb0(%arg1: i64):
      "acc.yield"() : () -> ()
    }) : (i64, i64, i64) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
"builtin.module"() ({
  "func.func"() <{function_type = (i64) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: i64):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    "acc.loop"(%arg0, %arg0, %arg0, %0) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0>, seq = [#acc.device_type<none>], vector = [#acc.device_type<default>, #acc.device_type<star>], vectorOperandsDeviceType = [#acc.device_type<host>]}> ({
    ^bb0(%arg1: i64):
      "acc.yield"() : () -> ()
    }) : (i64, i64, i64, i32) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
"builtin.module"() ({
  "func.func"() <{function_type = (i64) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: i64):
    "acc.loop"(%arg0) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0>, seq = [#acc.device_type<none>], unstructured, worker = [#acc.device_type<radeon>], workerNumOperandsDeviceType = [#acc.device_type<star>]}> ({
      "acc.yield"() : () -> ()
    }) : (i64) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
