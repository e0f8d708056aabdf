#pragma once

#include "core/Finding.h"

namespace phifuzz {

/// A finding with the case that shows it.
struct Report {
  Finding finding;
  Case testCase;
  /// Ops in the case's function bodies.
  unsigned ops = 0;
  /// The IR around the guilty pass, where there is any.
  std::string before;
  std::string after;
  /// Whether a hang turned out to end, and so is no finding.
  bool isOnlySlow = false;
};

} // namespace phifuzz
