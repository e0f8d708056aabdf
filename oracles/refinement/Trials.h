#pragma once

#include "oracles/refinement/Steering.h"
#include "oracles/refinement/Subject.h"

#include <deque>
#include <unordered_set>

namespace phifuzz::refinement {

/// An input that counts, and what the source does on it: it finishes, or an
/// assertion fails.
struct Trial {
  InputSet inputs;
  Run expected;
  /// Whether it is one of a search's many, and has shown no difference so far.
  bool isSpare = false;

  bool counts() const {
    return expected.ending.finished() ||
           expected.ending.status == machine::Ending::Aborted;
  }
};

/// What a run costs a search: its steps, its scalars, and a little for itself.
uint64_t costOf(const InputSet &inputs, const Run &run);

/// The inputs of one entry, and the search for them.
class Trials {
public:
  /// `rules` are those for a run of the source, whatever its fuel.
  Trials(Subject subject, const machine::RunOptions &rules,
         const RunLimits &limits)
      : subject(std::move(subject)), rules(rules), limits(limits) {}

  /// Tries the fixed sequence of inputs until `options.inputSets` count. Fails
  /// if the first run contradicts the case's expectations.
  llvm::Error choose(const Case &testCase, const BaselineOptions &options);
  /// Spends about `budget` on more: all that there are, or else crossed
  /// boundaries and inputs steered by the source's comparisons.
  void search(uint64_t budget);

  /// The first run of an input, which has all the fuel that is allowed.
  Run runSource(const InputSet &inputs) const;
  /// A later one, with fuel by what the earlier ones took.
  Run probe(const InputSet &inputs,
            machine::ComparisonLog *log = nullptr) const;
  /// Keeps a trial if it counts and its input is new.
  void keep(Trial trial);
  InputSpace space() const {
    return {subject.signature(), subject.given, rules.narrowIndex};
  }

  Subject subject;
  std::deque<Trial> all;
  /// Why the first input that did not count did not.
  Obstacle obstacle;
  /// Whether an `expect` or `result` line states what the source leaves open.
  bool hasOpenExpectation = false;
  /// Whether every possible input has been tried.
  bool isWhole = false;

private:
  Run run(const InputSet &inputs, uint64_t fuel,
          machine::ComparisonLog *log) const;
  uint64_t fingerprintOf(const InputSet &inputs) const;

  machine::RunOptions rules;
  RunLimits limits;
  std::unordered_set<uint64_t> tried;
  size_t finished = 0;
  uint64_t longest = 0;
};

} // namespace phifuzz::refinement
