#pragma once

#include "harness/campaign/Worker.h"
#include "harness/store/Store.h"

namespace phifuzz {

/// Books what workers report into a campaign's state, and decides which
/// findings are worth reducing.
class Ledger {
public:
  /// Counts go to `run`, which is one of the state's.
  Ledger(Store &store, CampaignState &state, Run &run)
      : store(store), state(state), run(run) {}

  /// Counts a case and learns from it. Returns the findings to triage.
  llvm::Expected<std::vector<Report>> book(const ExaminedCase &examined,
                                           double seconds);
  /// Asks for the triage of a case that a killed run had left waiting.
  llvm::Expected<std::vector<Report>> recover(Assessor &assessor,
                                              double seconds);

  /// Books `reduced`, which triage made of `original`.
  llvm::Error settle(const Report &original, const Report &reduced);
  /// Drops the copy of a case that `book` made, once its finding is stored.
  void release(const Report &original) const;

  /// The findings that are new to the campaign, or back, since the last call.
  /// Their files are written.
  std::vector<std::string> takeNews() { return std::exchange(news, {}); }

  /// The id of the entry that stands for another id: one that an earlier
  /// release or list gave the same case, or one that reduction has corrected.
  std::map<std::string, std::string> aliases;
  /// The first failure of phifuzz itself, if there was one.
  std::string firstFailure;
  /// As in `ToolchainTraits`. It counts only for a case that was compared.
  double costOfFinding = 1;

private:
  struct Sightings {
    uint64_t hits = 0;
    /// Those that wait for a triage, and when the first of them came.
    uint64_t waiting = 0;
    double firstSeconds = 0;
    /// Of that first one. Empty if an earlier run had left it waiting.
    std::string generator;
    std::set<std::string> shapes;
  };

  std::string entryIdOf(const Finding &finding) const;
  llvm::Error sight(const Report &seen, llvm::StringRef generator,
                    double seconds, std::vector<Report> &queue);
  llvm::Error keep(const std::string &id, const Report &report, double seconds);
  llvm::Error keepUnchecked(const ExaminedCase &examined);
  std::string waitingFileOf(const Finding &finding) const;

  Store &store;
  CampaignState &state;
  Run &run;
  /// By the id that the findings came with.
  std::map<std::string, Sightings> sightings;
  std::vector<std::string> news;
  unsigned failuresSaved = 0;
};

} // namespace phifuzz
