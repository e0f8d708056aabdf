#pragma once

#include "harness/sandbox/Sandbox.h"

namespace phifuzz {

/// The least that shows a finding.
Effort effortToShow(const Finding &finding);

/// The guilty passes of a case alone, with the IR that they were given and the
/// input that shows the finding. Experiments are made on this.
struct Excerpt {
  /// It is the whole case if `sandbox` does not get to those passes again.
  Excerpt(Sandbox &sandbox, const Case &testCase, const Finding &finding);

  /// A changed `part` with the rest of the pipeline, on all the case's inputs.
  Case continued(Case changed) const;

  Case part;
  Pipeline rest;
  Inputs inputs;
};

/// As `Sandbox::examine`, for a case that was cut from another. Nothing if the
/// toolchain cannot take it.
std::optional<Outcome> examinePart(Sandbox &sandbox, Case part, Effort effort);

} // namespace phifuzz
