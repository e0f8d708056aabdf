#include "harness/campaign/Revisit.h"

#include "harness/input/CaseFile.h"
#include "harness/triage/Identity.h"

namespace phifuzz {

void markState(Entry &entry, const char *state) {
  entry.state = state;
  // A merge takes the later state, so the time must grow whatever the clock
  // says.
  entry.changedAt = std::max<int64_t>(std::time(nullptr), entry.changedAt + 1);
}

std::optional<std::pair<Case, Outcome>> assessFile(Assessor &assessor,
                                                   llvm::StringRef file) {
  auto cases = llvm::expectedToOptional(loadCases(file));
  if (!cases || cases->empty())
    return std::nullopt;
  // A saved case has its inputs, and a saved hang was confirmed.
  Effort effort = Effort::full();
  effort.isThorough = false;
  auto outcome =
      llvm::expectedToOptional(assessor.assess(cases->front(), effort));
  if (!outcome)
    return std::nullopt;
  return std::pair{cases->front(), *outcome};
}

/// Whether it means anything that a replay did not show a finding.
static bool hadItsChance(const Finding &finding, const Outcome &outcome) {
  if (finding.flaky)
    return false;
  if (finding.inDriver)
    return llvm::is_contained(outcome.executed.drivers, finding.pass);
  if (outcome.verdict != Verdict::Inconclusive)
    return true;
  // A program that cannot be run still shows whether it compiles properly.
  if (finding.kind == Kind::InvalidSpirv)
    return llvm::is_contained(outcome.oracles, "validator");
  return !outcome.passes.empty() &&
         outcome.passes.back().effect != PassEffect::NotRun &&
         llvm::is_contained({Kind::Crash, Kind::Hang, Kind::InvalidIr},
                            finding.kind);
}

/// Whether the list and the baseline cannot say anything else of it now.
static bool standsAsStored(const Finding &finding, const Precedents &now) {
  if (finding.known)
    return now.findBug(finding.id) && now.baselines.empty();
  return now.bugs.empty() && now.baselines.empty() &&
         identify(finding) == finding.id;
}

/// Another toolchain may not reveal the pattern, so the kind has to do.
static const Finding *findAgain(const Finding &stored, const Outcome &outcome) {
  for (const Finding &finding : outcome.findings)
    if (finding.id == stored.id)
      return &finding;
  for (const Finding &finding : outcome.findings)
    if (failAlike(finding, stored) &&
        (finding.known == stored.known || finding.pass == stored.pass))
      return &finding;
  return nullptr;
}

std::map<std::string, std::string>
revisitFindings(CampaignState &state, Assessor &assessor, bool hasChanged) {
  std::map<std::string, std::string> aliases;
  for (auto &[id, entry] : state.findings) {
    if (!hasChanged && (entry.state == "fixed" ||
                        standsAsStored(entry.finding, *assessor.precedents)))
      continue;
    auto shown = assessFile(assessor, entry.file);
    if (!shown)
      continue;
    const Finding *now = findAgain(entry.finding, shown->second);
    if (now) {
      aliases.emplace(now->id, id);
      entry.finding.known = now->known;
      entry.finding.listedAs = now->listedAs;
    }
    if (hasChanged && now && entry.state == "fixed")
      markState(entry, "back");
    else if (hasChanged && !now && entry.state != "fixed" &&
             hadItsChance(entry.finding, shown->second))
      markState(entry, "fixed");
  }
  return aliases;
}

} // namespace phifuzz
