#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>
#include <vector>

namespace phifuzz {

/// For each feature, a factor in (0, 1] on the chance that a case may use it.
/// A feature that is absent has 1.
using FeatureWeights = llvm::StringMap<double>;

/// The only source of randomness that a generator has. The same seed and
/// weights give the same answers on every machine.
class Choices {
public:
  explicit Choices(uint64_t seed, const FeatureWeights *weights = nullptr);

  uint64_t bits();
  /// In [0, bound). The bound is not 0.
  uint64_t below(uint64_t bound);
  /// In [low, high].
  int64_t between(int64_t low, int64_t high);
  bool percent(unsigned chance) { return below(100) < chance; }

  template <typename Range>
  const auto &pick(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }
  template <typename T>
  T pick(std::initializer_list<T> list) {
    return list.begin()[below(list.size())];
  }
  template <typename Range>
  void shuffle(Range &range) {
    for (size_t i = std::size(range); i > 1; --i)
      std::swap(range[i - 1], range[below(i)]);
  }

  /// Whether this case may use a feature; if so, it now counts as used. Each
  /// case gets a random subset (swarm testing), and a feature that is tied to a
  /// finding or a refusal is in few subsets. The answer for one feature stays
  /// the same throughout a case.
  ///
  /// A feature is `op/detail` (`arith.remsi/i32`, `scf.for/zero-trips`),
  /// `pass`, `pass/option`, or `area/detail` (`target/Int8`). Blame on an op or
  /// a pass falls first on the features that begin with its name.
  bool take(llvm::StringRef feature);

  /// As `take`, but outside the swarm: only steering denies it. For a feature
  /// that most cases need.
  bool takeCommon(llvm::StringRef feature);

  /// The features taken so far, sorted.
  std::vector<std::string> features() const;

private:
  bool takeWithChance(llvm::StringRef feature, double chance);

  uint64_t state;
  uint64_t swarmSalt;
  double swarmShare;
  const FeatureWeights *weights;
  llvm::StringSet<> taken;
};

/// Mixes two numbers into a seed, such as a campaign's seed and a case's index.
uint64_t mixSeed(uint64_t first, uint64_t second);

} // namespace phifuzz
