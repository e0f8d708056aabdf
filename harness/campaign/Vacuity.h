#pragma once

#include "core/Pipeline.h"
#include "harness/store/Summary.h"

namespace phifuzz {

/// Why a run says too little of what it was asked to check.
struct Vacuity {
  std::string reason;
  /// If not, it has at least tried the compiler for crashes, and is an error
  /// only as a gate.
  bool isFatal = false;
};

/// `asked` are the passes that the user named.
std::optional<Vacuity> findVacuity(const Tally &run,
                                   llvm::ArrayRef<PassStep> asked);

/// Whether one of those passes has yet to be seen changing a compared case.
bool awaitsComparison(const Tally &run, llvm::ArrayRef<PassStep> asked);

} // namespace phifuzz
