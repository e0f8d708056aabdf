#pragma once

#include "core/Report.h"
#include "harness/triage/Assessor.h"

namespace phifuzz {

struct TriageOptions {
  /// How many smaller cases are tried, at most, on the compiler under test.
  unsigned attempts = UINT_MAX;
  /// For a known finding: spares most of the experiments, and may so lose it
  /// and leave the case as it was.
  bool isBrisk = false;
  /// Hears of each smaller case, and whether it still shows the finding. False
  /// ends the reduction there.
  std::function<bool(const Case &, bool)> onAttempt;
};

/// Repeats a finding from `assessor` in a fresh process, and reduces its case,
/// so that a new finding stays new. The result has the inputs that show it and
/// an antidote, and its positions are those of `formatCase`. A finding that
/// does not repeat comes back unreduced, and marked flaky.
Report triage(Assessor &assessor, const Case &testCase, const Finding &finding,
              const TriageOptions &options = {});

/// Only repeats it, at the least cost. The result is unreduced.
Report confirm(Assessor &assessor, const Case &testCase,
               const Finding &finding);

/// The report of a case as it came. It compiles nothing.
Report unreduced(const Case &testCase, const Finding &finding,
                 Assessor &assessor);

/// The ops in the function bodies of a case that shows `finding`.
unsigned countCaseOps(Sandbox &sandbox, const Case &testCase,
                      const Finding &finding);

} // namespace phifuzz
