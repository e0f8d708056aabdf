// Rounding toward zero and rounding down differ for a negative dividend.
func.func @quarter(%x: i32) -> i32 {
  %four = arith.constant 4 : i32
  %q = arith.divsi %x, %four : i32
  return %q : i32
}
