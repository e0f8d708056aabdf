#pragma once

#include "core/Finding.h"

#include <chrono>

namespace phifuzz {

/// Counts of cases, under names such as `cases`, `verdict/ok`, `reason/out of
/// fuel`, `executed/spirv`, `driver/llvmpipe` and `changed/cse`.
struct Tally {
  void add(const Outcome &outcome);
  void add(const Tally &other);
  uint64_t operator[](const std::string &name) const;
  uint64_t operator[](Verdict verdict) const;
  /// The counts under `group/`, by the rest of their names.
  std::map<std::string, uint64_t> group(llvm::StringRef group) const;

  struct OfPass {
    uint64_t ran = 0, changed = 0, compared = 0, refused = 0, slow = 0;
  };
  /// `compared` is of the cases that a pass changed.
  std::map<std::string, OfPass> byPass() const;

  /// With their counts, the most common first.
  std::vector<std::pair<uint64_t, std::string>> commonReasons() const;

  std::map<std::string, uint64_t> counts;
};

/// One root cause, and how often it was met.
struct Entry {
  /// Whether another case of `otherOps` ops shows the bug better.
  bool isImprovedBy(const Finding &other, unsigned otherOps) const {
    return std::pair(other.flaky, otherOps) < std::pair(finding.flaky, ops);
  }

  /// Whether it fails a gate on new findings, or on any.
  bool failsGate(bool onlyNew) const {
    return state != "fixed" && !finding.flaky && !(onlyNew && finding.known);
  }

  Finding finding;
  /// `open`; or, after a change of toolchain, `fixed` or `back`.
  std::string state = "open";
  uint64_t count = 0;
  double firstSeconds = 0;
  /// Unix times: of the discovery, and of the last change of `state`. 0 where
  /// unknown.
  int64_t foundAt = 0;
  int64_t changedAt = 0;
  /// The smallest case so far, and the ops in it.
  std::string file;
  unsigned ops = 0;
};

/// What `check` says about one case.
struct CaseResult {
  std::string file;
  unsigned line = 1;
  Verdict verdict = Verdict::Ok;
  std::string reason;
  std::vector<std::string> oracles;
  std::vector<std::string> findings;
  std::string pipeline;
};

/// A campaign's totals at one moment.
struct Sample {
  double seconds = 0;
  uint64_t cases = 0;
  uint64_t findings = 0;
  uint64_t blocks = 0;
};

/// How much of the compiler a campaign has reached.
struct Reached {
  uint64_t blocks = 0;
  uint64_t patterns = 0;
  /// Each pattern counts once for each pass, op and class of types.
  uint64_t firings = 0;
};

/// The outcome of a campaign, or of one `check`.
struct Summary {
  Tally total() const;
  /// Those that are back, new, known and fixed, each in the order of their
  /// discovery.
  std::vector<const std::pair<const std::string, Entry> *>
  sortedFindings() const;

  /// The command that shows a finding again.
  std::string replayCommand(const Entry &entry) const;

  std::string toolchain;
  /// The options that make `check` test that toolchain, each followed by a
  /// space.
  std::string replayOptions;
  /// Of a campaign's last start. The command may be empty.
  std::optional<uint64_t> seed = {};
  std::string command = {};
  std::vector<Sample> timeline;
  double seconds = 0;
  double cpuSeconds = 0;
  /// By generator. `check` uses the empty name.
  std::map<std::string, Tally> tallies;
  /// By id.
  std::map<std::string, Entry> findings;
  std::optional<std::vector<CaseResult>> results;
  Reached coverage;
  /// The Unix time up to which a campaign has counted. 0 for `check`.
  int64_t updatedAt = 0;
};

/// Measures from its construction. A process inherits the counts of the one
/// that it replaces, such as a script that has just built it.
class Stopwatch {
public:
  double seconds() const;
  /// Of this process, and of all its descendants that have ended.
  double cpuSeconds() const { return cpuSecondsSoFar() - cpuSecondsAtStart; }

  const std::chrono::steady_clock::time_point start =
      std::chrono::steady_clock::now();

private:
  static double cpuSecondsSoFar();

  double cpuSecondsAtStart = cpuSecondsSoFar();
};

} // namespace phifuzz
