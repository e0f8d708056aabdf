#pragma once

#include "core/Finding.h"

namespace phifuzz {

/// Eight hex digits that stand for a finding's root cause.
std::string identify(const Finding &finding);

/// Whether blame has reached the root cause. If not, the op that the finding
/// names is where the damage showed, and its id is settled only by reduction.
bool isSettled(const Finding &finding);

/// Whether `candidate`, from a changed case, is still the bug `original`.
bool sameCause(const Finding &original, const Finding &candidate);

} // namespace phifuzz
