#pragma once

#include "harness/campaign/CaseSource.h"

namespace phifuzz {

/// How to make one case. All empty: as the seed says.
struct Plan {
  std::string generator;
  /// The encoded tape to mutate, if the case is not to be a fresh one, and its
  /// name in the corpus.
  std::string parent;
  std::string parentName;
  /// The tape to cross it with, if any.
  std::string donor;
};

/// The case of that index, as `CaseSource::generate` gives it but for the plan.
/// With `recorded`, also its encoded tape.
CaseSource::Generated
followPlan(const Plan &plan, const CaseSource &source, uint64_t index,
           const std::map<std::string, FeatureWeights> &weights,
           std::string *recorded = nullptr);

} // namespace phifuzz
