#pragma once

#include "harness/triage/Assessor.h"

namespace phifuzz {

/// Tells whether a case shows one bug.
class Witness {
public:
  Witness(Assessor &assessor, Finding finding)
      : finding(std::move(finding)), assessor(assessor) {}

  /// If it does, `finding` is then as that case shows it.
  bool shows(const Case &testCase, Effort effort);
  /// With the least effort.
  bool shows(const Case &testCase);
  /// Without asking whether it is known, for the many candidates of a bug that
  /// is.
  bool showsPlace(const Case &testCase);

  Finding finding;
  /// Of the last attempt.
  Outcome outcome;
  std::chrono::milliseconds duration{};

  bool mustRunBinary = false;
  /// Whether each case gets a process that no other has touched.
  bool needsFreshProcess = false;
  /// As in `Effort`.
  bool needsDevice = false;
  bool isImpatient = false;
  bool isThorough = false;
  /// Whether it may be behind a known bug.
  bool mayBeHidden = true;
  /// Whether blame may move within the pass.
  bool mayMove = false;

private:
  Effort leastEffort() const;
  bool isSame(const Finding &candidate) const;

  Assessor &assessor;
};

} // namespace phifuzz
