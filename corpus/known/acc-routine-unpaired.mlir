// A routine does not check that its values and their device types pair up. It reads a gang
// dimension that is not there, and accepts the rest.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt accepts it.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a routine whose values and device types do not pair up
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 22
// phifuzz: id = 4f541ee3
// phifuzz: antidote = accepts-invalid in verify saying /routine whose values and device types/: remove acc.routine
// phifuzz: antidote = crash in verify saying /RoutineOp/: remove acc.routine /gangDim/
func.func private @f()
"acc.routine"() <{sym_name = "r", func_name = @f, gangDim = [1]}> : () -> ()

// -----
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a routine whose values and device types do not pair up
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func private @f()
"acc.routine"() <{sym_name = "r", func_name = @f, gangDimDeviceType = [#acc.device_type<none>]}> : () -> ()
