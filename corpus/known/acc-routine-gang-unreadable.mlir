// A routine's gang for a device type prints as gang([...]), and the parser wants a comma after the
// list.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not read back what it prints.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = e6a4a7ae
// phifuzz: antidote = round-trip in print saying /acc clause gang: expected ','/: remove acc.routine /gang = \[/
"builtin.module"() ({
  "acc.routine"() <{func_name = @s3, gang = [#acc.device_type<nvidia>], sym_name = "routine4"}> : () -> ()
}) : () -> ()
