#include "harness/store/State.h"

#include <random>

namespace phifuzz {

void Run::sample(uint64_t findings, uint64_t blocks) {
  constexpr size_t maxSamples = 200;
  Tally total;
  for (const auto &[generator, tally] : tallies)
    total.add(tally);
  // The newest sample is replaced until it is far enough from the one before.
  if (timeline.size() > 1 &&
      timeline.back().seconds - timeline.end()[-2].seconds <
          std::max(2.0, seconds / maxSamples))
    timeline.pop_back();
  timeline.push_back({seconds, total["cases"], findings, blocks});
  if (timeline.size() <= maxSamples)
    return;
  for (size_t i = 0; 2 * i < timeline.size(); ++i)
    timeline[i] = timeline[2 * i];
  timeline.resize(maxSamples / 2 + 1);
}

// `summarize` reads the time back.
std::string newRunId() {
  auto now = std::chrono::duration_cast<std::chrono::milliseconds>(
      std::chrono::system_clock::now().time_since_epoch());
  return llvm::formatv("{0:d14}-{1:x-8}", now.count(), std::random_device()());
}

bool CampaignState::continues(const CampaignState &earlier) const {
  return !earlier.runs.empty() &&
         llvm::all_of(earlier.runs, [&](const auto &run) {
           auto own = runs.find(run.first);
           return own != runs.end() &&
                  own->second.seconds >= run.second.seconds;
         });
}

void CampaignState::forgetCompiler() {
  steering.clear();
  explored = {};
}

Summary CampaignState::summarize() const {
  Summary summary{.toolchain = toolchain,
                  .replayOptions = replayOptions,
                  .seed = lastSeed,
                  .command = lastCommand,
                  .findings = findings,
                  .coverage = {explored.blocks.count(),
                               explored.countPatterns(),
                               explored.firings.size()}};
  for (const auto &[id, run] : runs) {
    Sample before =
        summary.timeline.empty() ? Sample() : summary.timeline.back();
    for (const Sample &sample : run.timeline)
      summary.timeline.push_back({summary.seconds + sample.seconds,
                                  before.cases + sample.cases,
                                  std::max(before.findings, sample.findings),
                                  std::max(before.blocks, sample.blocks)});
    if (int64_t start = 0; !llvm::StringRef(id).consumeInteger(10, start))
      summary.updatedAt = std::max<int64_t>(
          summary.updatedAt, start / 1000 + int64_t(run.seconds));
    summary.seconds += run.seconds;
    summary.cpuSeconds += run.cpuSeconds;
    for (const auto &[generator, tally] : run.tallies)
      summary.tallies[generator].add(tally);
    for (const auto &[finding, count] : run.hits)
      summary.findings[finding].count += count;
  }
  return summary;
}

} // namespace phifuzz
