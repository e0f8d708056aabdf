// The bug of ../known/acc-routine-unpaired.mlir, under another id.
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a routine whose values and device types do not pair up
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func private @f()
"acc.routine"() <{sym_name = "r", func_name = @f, gangDimDeviceType = [#acc.device_type<none>]}> : () -> ()
