#pragma once

#include "oracles/invariants/Invariant.h"

namespace phifuzz {

/// Canonicalization keeps the sequence of OpenACC data and compute actions, and
/// leaves no constant `if` on the ops that can do without one.
Invariant accActionsInvariant();

} // namespace phifuzz
