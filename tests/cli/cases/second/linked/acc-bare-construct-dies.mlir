// A compute construct without clauses.
// Beside: acc-if-clause-exit-above-operand
// phifuzz: pipeline = builtin.module(func.func(acc-if-clause-lowering))
func.func @main() {
  acc.serial {
    acc.yield
  }
  return
}
