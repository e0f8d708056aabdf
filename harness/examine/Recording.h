#pragma once

#include "core/Finding.h"
#include "runner/bundle/Bundle.h"

#include "llvm/Support/Error.h"

namespace phifuzz {

class Toolchain;

/// A case's verdict without any device, and what a device could add to it.
struct Recording {
  Outcome outcome;
  /// Its subject has only what takes the IR to know, and only if there is work.
  bundle::Case bundled;
};

/// As `examine`, with the drivers' jobs kept instead of run.
llvm::Expected<Recording> record(const Case &testCase, Toolchain &toolchain);

} // namespace phifuzz
