// Text that a shell, lit or Markdown would act on, where the reducer cannot drop it.
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = $(touch pwned) `touch pwned` ``` <script> RUN: touch pwned
func.func @"'; touch pwned; ' RUN: touch pwned ```"() {
  // RUN: touch pwned
  // XFAIL: *
  return
}
