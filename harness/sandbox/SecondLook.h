#pragma once

#include "harness/examine/Examiner.h"

namespace phifuzz {

class Sandbox;

/// A compiler that dies leaves nothing to blame but the place of its death.
/// This runs the case again to see whether the damage was done before: by an
/// earlier pass, whose finding then takes the crash's place, or by an earlier
/// pattern, which is then blamed. Any other outcome stays as it is.
Outcome traceCrashBack(Sandbox &sandbox, const Case &testCase, Outcome outcome);

} // namespace phifuzz
