#pragma once

#include "harness/sandbox/Sandbox.h"

namespace phifuzz {

/// The narrowest antidote, as text, that was seen to cure the finding of a
/// reduced case.
std::string deriveAntidote(Sandbox &sandbox, const Case &testCase,
                           const Finding &finding);

} // namespace phifuzz
