#pragma once

#include "core/SharedArray.h"
#include "generators/Choices.h"

#include "llvm/ADT/ArrayRef.h"

#include <atomic>

namespace phifuzz {

/// Learns which features lead to new coverage, and so tells from a case's
/// features whether it is worth compiling. What the supervisor observes is seen
/// at once in the workers that it has forked.
class Curiosity {
public:
  /// `novelty` counts the blocks and firings that the case was first to reach.
  void observe(llvm::ArrayRef<std::string> features, size_t novelty);

  /// Highest for many features that are untried or have paid lately. One that
  /// steering has made rare counts as little as its weight.
  double appealOf(llvm::ArrayRef<std::string> features,
                  const FeatureWeights *weights) const;

private:
  struct Record {
    /// Only the supervisor needs these.
    float uses;
    float recentUses;
    float recentCredit;
    /// One minus the feature's appeal, since the memory starts as zeros.
    std::atomic<float> boredom;
  };
  static constexpr size_t recordCount = 1 << 16;

  Record &recordOf(llvm::StringRef feature) const;

  /// By a hash of the feature. Two that collide only blur a guess.
  SharedArray<Record> records{recordCount};
};

} // namespace phifuzz
