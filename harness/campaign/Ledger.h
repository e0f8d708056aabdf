#pragma once

#include "harness/campaign/Worker.h"
#include "harness/store/Store.h"
#include "harness/triage/KnownBugs.h"

namespace phifuzz {

/// Books what workers report into a campaign's state, and decides which
/// findings are worth reducing.
class Ledger {
public:
  /// Counts go to `run`, which is one of the state's.
  Ledger(Store &store, CampaignState &state, Run &run, const KnownBugs &known);

  /// Counts a case and learns from it. Returns the findings to triage.
  llvm::Expected<std::vector<Report>> book(const ExaminedCase &examined,
                                           double seconds);

  /// Books `reduced`, which triage made of `original`. Returns the id if it is
  /// new to the campaign; the case's file is then written.
  llvm::Expected<std::optional<std::string>> settle(const Report &original,
                                                    const Report &reduced);

  /// The findings that still waited for triage when a run was killed. It first
  /// learns the present ids of those that an earlier release stored.
  llvm::Expected<std::vector<Report>> recoverWaiting(Sandbox &sandbox,
                                                     double seconds);

  /// Drops the copy of a case that `book` made, once its finding is stored.
  void release(const Report &original) const;

  /// Whether a finding is, as far as can be told before reduction, a known bug.
  bool isKnown(const Finding &finding) const;

  /// Marks each finding as fixed, open or back on a toolchain that has changed.
  void replayFindings(Sandbox &sandbox);

  /// The first failure of phifuzz itself, if there was one.
  std::string firstFailure;

private:
  struct Waiting {
    uint64_t hits = 0;
    double firstSeconds = 0;
  };

  void learnPresentIds(Sandbox &sandbox);
  std::string storedIdOf(const Finding &finding) const;
  bool wantsTriage(const Finding &finding, double seconds);
  llvm::Error enqueue(const Case &testCase, const Finding &finding,
                      double seconds, std::vector<Report> &queue);
  std::string waitingFileOf(const Finding &finding) const;

  Store &store;
  CampaignState &state;
  Run &run;
  const KnownBugs &known;
  /// The hits that wait for their group's triage, by the id before reduction.
  std::map<std::string, Waiting> waiting;
  unsigned failuresSaved = 0;
};

} // namespace phifuzz
