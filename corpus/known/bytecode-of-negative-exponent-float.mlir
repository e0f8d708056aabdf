// A negative literal is accepted for f8E8M0FNU, which has no sign, and comes back from bytecode as
// NaN.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt prints another constant after `--emit-bytecode`.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in bytecode saying /keeps its value/: remove arith.constant /f8E8M0FNU/
module {
  func.func @main() {
    %cst = arith.constant -1.000000e+00 : f8E8M0FNU
    return
  }
}
