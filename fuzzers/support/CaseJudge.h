#pragma once

#include "fuzzers/support/Warden.h"

namespace phifuzz::fuzzers {

/// Knows a bug by the id that a campaign would give it.
class CaseJudge : public Judge {
public:
  llvm::Error prepare(Sandbox &sandbox, const Arguments &given) override;
  llvm::Expected<Outcome> examine(Sandbox &sandbox, const Case &testCase,
                                  Reach &reach) override;
  std::optional<Report> weigh(const Case &testCase,
                              const Finding &finding) override;
  Exhibit exhibit(const Report &report) const override;

private:
  Arguments arguments;
  std::optional<Assessor> assessor;
  /// By the id before triage, how often a finding did not stop the target.
  std::map<std::string, uint64_t> hits;
};

} // namespace phifuzz::fuzzers
