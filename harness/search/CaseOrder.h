#pragma once

#include "harness/search/CaseSource.h"

namespace phifuzz {

class Curiosity;

/// How to make one case. All empty: as the seed says.
struct CaseOrder {
  std::string generator;
  /// The encoded tape to mutate, if the case is not to be a fresh one, and its
  /// name in the corpus.
  std::string parent;
  std::string parentName;
  /// The tape to cross it with, if any.
  std::string donor;
  /// How many cases to write, of which one is checked.
  unsigned candidates = 1;
  /// As in `Choices`. The first candidate that has them all is taken.
  std::vector<std::string> wanted;
  /// Whether to find out if it meets the campaign's `Aim`, and whether that has
  /// made the plan.
  bool isProbe = false;
  bool isAimed = false;
};

/// Whether a pass, a transform op or an op stands in a case.
bool mentions(const Case &testCase, llvm::StringRef name);

/// Makes cases by their plans.
class PlanFollower {
public:
  struct Choice {
    CaseSource::Generated generated;
    /// Which of the plan's candidates it is.
    unsigned candidate = 0;
  };

  /// The weights are by generator.
  PlanFollower(const CaseSource &source, const Curiosity &curiosity,
               const std::map<std::string, FeatureWeights> &weights)
      : source(source), curiosity(curiosity), weights(weights) {}

  /// Of the plan's candidates, the likeliest to reach something new.
  Choice choose(const CaseOrder &plan, uint64_t index) const;

  /// The encoded tape of a candidate. Few cases need theirs, so it is written
  /// once more.
  std::string tapeOf(const CaseOrder &plan, uint64_t index,
                     unsigned candidate) const;

private:
  /// The tapes of a plan, decoded.
  struct Ancestors;

  const FeatureWeights *weightsFor(const CaseOrder &plan) const;
  CaseSource::Generated write(const CaseOrder &plan, uint64_t index,
                              Choices &choices) const;
  /// The choices of a candidate. They may refer to `storage`.
  Choices choicesOf(const CaseOrder &plan, const Ancestors &ancestors,
                    uint64_t index, unsigned candidate, Tape &storage) const;

  const CaseSource &source;
  const Curiosity &curiosity;
  const std::map<std::string, FeatureWeights> &weights;
};

} // namespace phifuzz
