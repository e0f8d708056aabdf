#pragma once

#include "oracles/invariants/Invariant.h"

namespace phifuzz {

/// Host code keeps the order that its tokens, waits and blocking ops gave it,
/// and gains no dependency that it already has.
Invariant asyncInvariant();

} // namespace phifuzz
