// Canonicalization hoists the constants of a body that the custom form leaves out.
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main(%low: f64, %high: f64, %seed: i32, %m: memref<2x2xf32>) {
  linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%m : memref<2x2xf32>)
  return
}
