#pragma once

#include "generators/Tape.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <array>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

namespace phifuzz {

/// For each feature, a factor in (0, 1] on the chance that a case may use it.
/// A feature that is absent has 1.
using FeatureWeights = llvm::StringMap<double>;

struct Vocabulary;

/// The only source of randomness that a generator has. The same seed and
/// weights give the same answers on every machine.
class Choices {
public:
  explicit Choices(uint64_t seed, const FeatureWeights *weights = nullptr);

  /// Answers from `tape`, which must outlive this. A recorded tape gives its
  /// case again without the weights of that time; `weights` can deny more.
  explicit Choices(const Tape &tape, const FeatureWeights *weights = nullptr);
  explicit Choices(Tape &&, const FeatureWeights * = nullptr) = delete;

  /// Marks the draws of one part of a case, so that a change to a tape stays
  /// local. It reads the next node of its kind, goes on with the seeded stream
  /// when that runs out, and drops what it leaves unread. It makes no
  /// difference to what a seed gives.
  class Scope {
  public:
    Scope(Choices &choices, Part part);
    Scope(const Scope &) = delete;
    ~Scope();

  private:
    Choices &choices;
  };

  /// Has `tape` work. Call it before the first draw.
  void record() { isRecording = true; }
  /// What was really drawn.
  Tape tape() const;

  uint64_t bits() { return draw(0); }
  /// In [0, bound). The bound is not 0.
  uint64_t below(uint64_t bound) { return draw(bound); }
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

  /// Whether it is `wanted`, or a detail of one that is. Such a feature is
  /// outside the swarm, and a generator may go out of its way for it.
  bool wants(llvm::StringRef feature) const;

  /// The features taken so far, sorted.
  std::vector<std::string> features() const;

  /// That of the compiler under test. Null for stock MLIR's.
  const Vocabulary *vocabulary = nullptr;
  /// Features that the case should have, or their subjects. Steering does not
  /// deny the first, which the user may have named.
  llvm::ArrayRef<std::string> wanted;

private:
  /// How far an open scope has read its node.
  struct Cursor {
    /// Null if the tape had none for it.
    const Tape::Node *node;
    size_t nextDraw = 0;
    std::array<size_t, partCount> nextChild = {};

    const Tape::Node *takeChild(Part part);
  };

  /// Where in `drawn` a scope begins or, without a part, ends. Recording keeps
  /// flat lists, since few cases are ever asked for their tape.
  struct Mark {
    size_t position;
    std::optional<Part> part;
  };

  uint64_t nextInStream();
  /// As `Tape::Draw`, takes a bound of 0 for 2^64.
  uint64_t draw(uint64_t bound);
  bool request(llvm::StringRef feature, bool isCommon);

  uint64_t seed;
  uint64_t state;
  Tape::Swarm swarm;
  const FeatureWeights *weights;
  llvm::StringSet<> taken;

  const Tape *replayed = nullptr;
  /// One for each open scope while a tape is replayed, the root first.
  std::vector<Cursor> cursors;

  bool isRecording = false;
  std::vector<Tape::Draw> drawn;
  std::vector<Mark> marks;
  std::vector<uint64_t> denied;
};

/// Mixes two numbers into a seed, such as a campaign's seed and a case's index.
uint64_t mixSeed(uint64_t first, uint64_t second);

} // namespace phifuzz
