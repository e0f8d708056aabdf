#pragma once

#include "harness/campaign/Vacuity.h"
#include "harness/search/CaseSource.h"
#include "harness/store/Summary.h"
#include "harness/triage/Assessor.h"

#include <chrono>

namespace phifuzz {

struct CampaignOptions {
  std::string folder;
  /// Absent: the seed that the folder last had, or else a random one.
  std::optional<uint64_t> seed;
  std::optional<std::chrono::milliseconds> time;
  std::optional<uint64_t> cases;
  unsigned jobs = 1;
  double driverShare = 0.02;
  /// Whether coverage guides generation. It is measured either way.
  bool feedback = true;
  /// The passes, patterns and ops to spend it on.
  std::vector<std::string> focus;
  /// These two describe the compiler under test, for the store.
  std::string buildStamp;
  std::string replayOptions;
  /// As a shell would take it.
  std::string command;
};

/// Hears how a campaign goes.
class CampaignListener {
public:
  virtual ~CampaignListener() = default;
  virtual void started(const Summary &summary, uint64_t seed) = 0;
  /// Called several times a second, with the time since `started`.
  virtual void progressed(const Summary &summary, double seconds) = 0;
  /// Called once the finding is safe in the store.
  virtual void found(const std::string &id, const Entry &entry) = 0;
  virtual void warn(llvm::StringRef message) = 0;
};

struct CampaignResult {
  Summary summary;
  /// Of this run alone.
  std::optional<Vacuity> vacuity;
};

/// Runs a campaign, or resumes the one in the folder, until a limit is reached
/// or SIGINT or SIGTERM comes. Fails when it cannot store its results.
llvm::Expected<CampaignResult> runCampaign(const CampaignOptions &options,
                                           CaseSource source,
                                           Assessor &assessor,
                                           CampaignListener &listener);

} // namespace phifuzz
