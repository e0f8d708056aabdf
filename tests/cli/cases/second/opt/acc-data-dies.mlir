// A data construct in the body of a function.
// Beside: acc-host-data-false-if-drops-blocks
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main() {
  acc.data {
    acc.terminator
  } attributes {defaultAttr = #acc<defaultvalue none>}
  return
}
