#pragma once

#include "core/Finding.h"

namespace phifuzz {

/// The finding for a compiler that died in `pass`, from all that it wrote: an
/// assertion, `UNREACHABLE`, a fatal error, a sanitizer's report, a stack
/// trace. `verifying` says that the pass had returned, so that the crash shows
/// corrupt IR and its place means nothing.
Finding describeCrash(llvm::StringRef output, llvm::StringRef pass,
                      bool verifying);

/// The same for a compiler that was stopped because it did not finish.
Finding describeHang(llvm::StringRef output, llvm::StringRef pass);

inline bool isDeath(const Finding &finding) {
  return finding.kind == Kind::Crash || finding.kind == Kind::Hang;
}

} // namespace phifuzz
