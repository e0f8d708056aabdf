#pragma once

#include "harness/search/CaseOrder.h"
#include "harness/search/ExaminedCase.h"

#include <unordered_set>

namespace phifuzz {

class Toolchain;

/// Spends a campaign on the cases that meet an aim: those in which a pass, a
/// pattern or an op fires, or those that a baseline compiles otherwise. It
/// learns which generators and features lead there, and mutates what did.
class Aim {
public:
  /// Fails for a name that cannot fire in that toolchain.
  static llvm::Expected<Aim> atNames(llvm::ArrayRef<std::string> names,
                                     const CaseSource &source,
                                     Toolchain &toolchain);
  static Aim atDifferences(const CaseSource &source) { return Aim(source); }

  /// Aims `usual`, the plan for that index, or replaces it.
  CaseOrder plan(uint64_t index, CaseOrder usual) const;
  void observe(const CaseOrder &plan, const ExaminedCase &examined);

  /// Whether one of the names has fired. A process gives it all its cases.
  bool hasFired(const Case &testCase, const ExaminedCase &examined);

  /// Empty for the aim at differences.
  std::vector<std::string> names;
  /// The probes that have met it.
  uint64_t hits = 0;
  /// Whether to prefer generators whose cases are quick.
  bool countsTime = false;

private:
  struct Count {
    double probes = 0, hits = 0;
  };

  struct Family {
    double rate() const;
    void chooseHelpers();

    const Generator *generator;
    /// The share of its cases that hold a name, when they are asked to.
    double prior = 0;
    /// Of its recent cases, in usual ones.
    double cost = 1;
    /// Only a case that is judged to be right counts as a hit here.
    Count all = {}, fresh = {};
    llvm::StringMap<Count> features = {};
    /// The features that go with hits the most.
    std::vector<std::string> helpers = {};
    /// The tapes of recent hits.
    std::vector<std::string> pool = {};
  };

  explicit Aim(const CaseSource &source);
  double shareOfProbes(bool isAimed) const;

  const CaseSource *source;
  std::vector<Family> families;
  /// Of the cases that were not aimed.
  Count unaimed;
  /// Whether it costs compilations to learn what a pass did.
  bool probesCost = true;
  /// Of the firings that meet it.
  std::unordered_set<uint64_t> keys;
};

} // namespace phifuzz
