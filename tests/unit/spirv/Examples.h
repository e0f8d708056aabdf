#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace phifuzz::test {

/// An instruction, and what the specification says that it gives.
///
/// Its code sees the four inputs as integers `%a %b %c %d`, as floats
/// `%x %y %z %w`, as vectors `%ab %cd %xy %zw %xyz %yzw`, and as the columns of
/// the matrix `%m`. `%left` and `%right` are less, equal, greater, and `%x`
/// against 1. `%p` and `%q` say whether the first two are not zero. Code with a
/// group instruction runs in four invocations, whose own input is `%own` as an
/// integer, `%ownF` as a float and `%ownP` as a boolean.
struct Example {
  /// Defines `%r`, or is the instruction that does.
  const char *code;
  /// Numbers, separated by spaces.
  const char *inputs;
  /// The lanes of `%r` in each invocation, "undefined" and "undecided" among
  /// them, or "UB" for undefined behaviour.
  const char *expected;
};

llvm::ArrayRef<Example> examples();

} // namespace phifuzz::test
