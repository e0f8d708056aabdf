#pragma once

#include "core/Finding.h"

namespace phifuzz {

/// The cause of a finding whose place means nothing, because freed or
/// overwritten memory fails anywhere.
constexpr llvm::StringRef corruptionCause = "memory or IR is corrupt";

/// Whether a function is part of a data-flow analysis. Those run before a pass
/// changes anything, so even a bad `free` in one is its own fault.
bool isInAnalysis(llvm::StringRef function);

/// The finding for a compiler that died in `pass`, from all that it wrote: an
/// assertion, `UNREACHABLE`, a fatal error, a sanitizer's report, a stack
/// trace. `verifying` says that the pass had returned, so that the crash shows
/// corrupt IR and its place means nothing.
Finding describeCrash(llvm::StringRef output, llvm::StringRef pass,
                      bool verifying,
                      std::optional<uintptr_t> faultAddress = {});

/// The same for a compiler that was stopped because it did not finish.
Finding describeHang(llvm::StringRef output, llvm::StringRef pass);

} // namespace phifuzz
