#pragma once

#include "oracles/invariants/Invariant.h"

namespace phifuzz {

/// A loop whose mapping to processors is illegal is not lowered.
Invariant mappingInvariant();

} // namespace phifuzz
