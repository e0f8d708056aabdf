#pragma once

#include <string>

namespace phifuzz {

/// Something that a file asks for, and that none of its cases does.
struct Omission {
  enum Kind {
    /// There is nothing to check, as in a `RUN:` line under `not`.
    Skipped,
    /// Passes would go unchecked, which makes it bad input.
    Refused
  };

  Kind kind;
  unsigned line;
  std::string reason;

  bool operator==(const Omission &) const = default;
};

} // namespace phifuzz
