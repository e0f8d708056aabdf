func.func @reproducer(%x: i16) -> i16 {
  %a = arith.subi %x, %x : i16
  return %a : i16
}
{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(sccp)" } } #-}
