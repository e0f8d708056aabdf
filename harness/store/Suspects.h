#pragma once

#include "runner/bundle/Bundle.h"

#include "llvm/ADT/ArrayRef.h"

namespace phifuzz {

/// For each outcome in which a device gave a wrong result, the op to hold
/// responsible; empty for the others, and where no op stands out. A reduced
/// case names its own. For the rest, with no device to reduce them on, it is an
/// op whose cases fail far more often than chance explains.
std::vector<std::string> findSuspects(llvm::ArrayRef<bundle::Outcome> outcomes);

} // namespace phifuzz
