#pragma once

#include "generators/Choices.h"

#include "llvm/ADT/ArrayRef.h"

namespace phifuzz {

/// Something that a campaign wants to see less of: a finding that it has
/// already, a refusal, an inconclusive run.
struct Setback {
  /// The same for setbacks of one cause.
  std::string cause;
  /// What blame says, where it says anything.
  std::string pass;
  std::string op;
  /// How much it counts.
  double severity = 1;
  /// Features that stay as common as they are. A pass with a known bug may have
  /// others, so it is the bug's trigger that is avoided.
  std::vector<std::string> spared = {};
};

/// The log-likelihood ratio for something being so in `with` of `hits` cases,
/// when it is in a share `usual` of others. Zero unless it is more often so.
double evidenceAgainst(double with, double hits, double usual);

/// Learns which of one generator's features lead to setbacks, and makes those
/// rare, but never impossible.
class Steering {
public:
  struct Record {
    /// The cases that used the feature, and its share in their setbacks.
    double uses = 0;
    double blame = 0;
  };

  void observe(llvm::ArrayRef<std::string> features,
               llvm::ArrayRef<Setback> setbacks);

  FeatureWeights weights() const;

  /// By feature. The empty name counts all cases.
  llvm::StringMap<Record> records;

private:
  /// One setback, and the blame that each of its suspects has for it.
  struct Hit {
    double severity;
    /// With the log odds that each starts from.
    std::vector<std::pair<std::string, double>> suspects;
    std::vector<double> shares;
  };
  struct Cause {
    /// The first few, which are shared anew as the evidence grows.
    std::vector<Hit> early;
    double hits = 0;
    llvm::StringMap<double> hitsWith;
  };

  void note(llvm::ArrayRef<std::string> features, const Setback &setback);
  void share(Hit &hit, const Cause &cause);

  llvm::StringMap<Cause> causes;
};

} // namespace phifuzz
