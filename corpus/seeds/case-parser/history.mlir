// phifuzz: invalid = the result is not returned
// phifuzz: allow-unregistered = true
// phifuzz: finds = accepts-invalid
// phifuzz: driver = llvmpipe
// phifuzz: releases = 16, 19
// phifuzz: fixed = 22
func.func @f() -> i32 {
  "some.op"() : () -> ()
  return
}
