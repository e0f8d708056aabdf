// The loop over device types that counts a routine's levels stops before the last one.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt accepts it, and rejects the same for another device type.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = a routine with two levels for one device type
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 22
// phifuzz: id = e3949473
// phifuzz: antidote = accepts-invalid in verify saying /routine with two levels/: remove acc.routine /radeon/
func.func private @f()
"acc.routine"() <{func_name = @f, sym_name = "routine", seq = [#acc.device_type<none>], worker = [#acc.device_type<radeon>]}> : () -> ()
