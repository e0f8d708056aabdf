#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace phifuzz {

enum ExitStatus {
  ExitDone = 0,
  ExitFinding = 1,
  ExitBadInput = 2,
  ExitBroken = 3
};

/// The user's file or command is at fault. The message names file, line and
/// cause.
llvm::Error badInput(const llvm::Twine &message);

/// phifuzz cannot do its work: a full disk, a broken toolchain, no driver.
llvm::Error broken(const llvm::Twine &message);

struct Problem {
  ExitStatus status;
  std::string message;
};

/// Consumes an error. One that `badInput` did not make counts as `broken`.
Problem takeProblem(llvm::Error error);

} // namespace phifuzz
