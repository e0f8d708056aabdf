#pragma once

#include "harness/store/State.h"
#include "harness/triage/Assessor.h"

namespace phifuzz {

/// Replays the stored findings that may have another standing by now, and all
/// of them on a compiler that has changed, where each is marked fixed, open or
/// back. Returns the stored id for each id that their cases have now.
std::map<std::string, std::string>
revisitFindings(CampaignState &state, Assessor &assessor, bool hasChanged);

/// A saved case and what it shows now. Nothing if it cannot be checked.
std::optional<std::pair<Case, Outcome>> assessFile(Assessor &assessor,
                                                   llvm::StringRef file);

void markState(Entry &entry, const char *state);

} // namespace phifuzz
