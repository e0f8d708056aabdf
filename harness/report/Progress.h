#pragma once

#include "harness/campaign/Campaign.h"

namespace phifuzz {

/// Shows a campaign on stderr: one line that is redrawn on a terminal, and a
/// plain line now and then in a log. It also keeps the HTML report fresh.
class Progress : public CampaignListener {
public:
  explicit Progress(const CampaignOptions &options);
  ~Progress() override { erase(); }
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;

  void started(const Summary &summary, uint64_t seed) override;
  void progressed(const Summary &summary, double seconds) override;
  void found(const std::string &id, const Entry &entry) override;
  void warn(llvm::StringRef message) override;

private:
  void erase();
  void say(const llvm::Twine &line);

  const CampaignOptions &options;
  bool isTerminal;
  bool isDrawn = false;
  /// Whether the page lacks the campaign's start, or a finding.
  bool hasNews = true;
  uint64_t casesBefore = 0;
  double lastShown = 0;
  double lastPage = 0;
};

} // namespace phifuzz
