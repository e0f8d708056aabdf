#pragma once

#include "harness/examine/Examiner.h"

namespace phifuzz {

class Sandbox;

/// A finding with the case that shows it.
struct Report {
  Finding finding;
  Case testCase;
  /// Ops in the case's function bodies.
  unsigned ops = 0;
  /// The IR around the guilty pass, where there is any.
  std::string before;
  std::string after;
};

/// Repeats a finding in a fresh process, and reduces its case. The result has
/// the inputs that show it, and its positions are those of `formatCase`. A
/// finding that does not repeat comes back unreduced, and marked flaky. At most
/// `attempts` smaller cases are tried.
Report triage(Sandbox &sandbox, const Case &testCase, const Finding &finding,
              unsigned attempts = UINT_MAX);

/// The report of a case that needs no reducing, if in a fresh process it shows
/// a finding that `matches` the given one.
std::optional<Report>
confirm(Sandbox &sandbox, const Case &testCase, const Finding &finding,
        llvm::function_ref<bool(const Finding &, const Finding &)> matches);

/// The least that shows a finding.
Effort effortToShow(const Finding &finding);

/// The ops in the function bodies of a case that shows `finding`.
unsigned countCaseOps(Sandbox &sandbox, const Case &testCase,
                      const Finding &finding);

} // namespace phifuzz
