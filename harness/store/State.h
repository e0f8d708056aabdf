#pragma once

#include "harness/search/Explored.h"
#include "harness/search/Steering.h"
#include "harness/store/Summary.h"

namespace phifuzz {

/// What one start of `fuzz` counted. Counts are kept by run so that a merge can
/// tell which of them it has already.
struct Run {
  /// Adds the present totals to the timeline, which stays short.
  void sample(uint64_t findings, uint64_t blocks);

  double seconds = 0;
  double cpuSeconds = 0;
  /// By generator.
  std::map<std::string, Tally> tallies;
  /// By the finding's id.
  std::map<std::string, uint64_t> hits;
  std::vector<Sample> timeline;
};

/// Unique across machines, and sorting by the time of the call.
std::string newRunId();

/// All that a campaign needs to go on where it stopped.
struct CampaignState {
  /// Adds up the runs.
  Summary summarize() const;
  /// Whether this has all of another's runs, as a shard has those of the
  /// campaign that it started from.
  bool continues(const CampaignState &earlier) const;
  /// Drops what holds for only one build of the compiler.
  void forgetCompiler();

  /// Of the compiler that was last under test.
  std::string toolchain;
  std::string buildStamp;
  std::string replayOptions;
  std::optional<uint64_t> lastSeed;
  std::string lastCommand;

  std::map<std::string, Run> runs;
  /// By id. Their counts are in the runs.
  std::map<std::string, Entry> findings;
  /// The next index that no run has used, for each seed and shard.
  std::map<std::string, uint64_t> cursors;
  /// By generator.
  std::map<std::string, Steering> steering;
  Explored explored;
};

} // namespace phifuzz
