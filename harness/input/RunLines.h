#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace phifuzz {

/// What one `RUN:` line of a lit test asks `mlir-opt` to do with the file.
struct RunLine {
  /// Empty if it is to come from a crash reproducer's trailer.
  std::string pipeline;
  bool splitsInput = false;
  bool allowUnregistered = false;

  bool operator==(const RunLine &) const = default;
};

/// The distinct `RUN:` lines that give the file to an `-opt` tool and expect it
/// to succeed. Nothing is run. Passes given as flags are nested as `mlir-opt`
/// would nest them, so they must have been registered.
llvm::Expected<std::vector<RunLine>> readRunLines(llvm::StringRef text,
                                                  llvm::StringRef path);

} // namespace phifuzz
