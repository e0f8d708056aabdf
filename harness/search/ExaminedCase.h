#pragma once

#include "core/Report.h"
#include "harness/coverage/Reach.h"

namespace phifuzz {

/// What a worker reports of one generated case.
struct ExaminedCase {
  std::string generator;
  std::vector<std::string> features;
  Outcome outcome;
  /// Set when phifuzz, rather than the compiler, failed on the case.
  std::string failure;
  /// Sent only with a failure.
  std::optional<Case> testCase;
  /// Each finding, with the case as it would be stored.
  std::vector<Report> sightings;
  Reach reach;
  /// Sent only if it is right, and meets the aim or may have reached something
  /// new.
  std::string tape;
  /// How long it took to check.
  double seconds = 0;
  /// For a probe.
  bool meetsAim = false;
};

} // namespace phifuzz
