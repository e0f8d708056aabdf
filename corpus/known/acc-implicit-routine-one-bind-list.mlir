// acc-implicit-routine dies on a routine that has bind symbols and no list for bind strings, which
// its custom form would add.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(acc-implicit-routine)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 8dfed0df
// phifuzz: antidote = crash in acc-implicit-routine: remove acc.routine /bind(Id|Str)Name/ not /bindIdName.*bindStrName/
func.func private @f()
func.func private @bound()
"acc.routine"() <{sym_name = "r", func_name = @f, bindIdName = [@bound], bindIdNameDeviceType = [#acc.device_type<host>]}> : () -> ()
