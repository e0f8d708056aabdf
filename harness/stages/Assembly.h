#pragma once

#include "harness/compile/Toolchain.h"
#include "harness/input/DumpLog.h"

namespace phifuzz::stages {

/// Reads one stage, perhaps of a later release, without verifying it. A tool
/// helps with what the linked MLIR cannot parse. The error's message is the
/// reason.
llvm::Expected<Ir> readStage(llvm::StringRef program, Toolchain &toolchain);

/// Bad input unless the file's program parses and verifies, perhaps with
/// properties that `readStage` would have to leave out.
llvm::Error checkSyntax(llvm::StringRef program, llvm::StringRef file,
                        Toolchain &toolchain);

/// Keeps the whole program as it stands after each dump, although a nested pass
/// dumps only the op that it ran on.
class Assembly {
public:
  /// Without a `source`, the program starts as the first dump of each op.
  Assembly(llvm::ArrayRef<Dump> dumps, Ir source, Toolchain &toolchain);

  struct Change {
    bool isWhole = false;
    /// The ops that the dumped one is nested in, and its own name, as a pass's
    /// anchors.
    std::vector<std::string> anchors;
  };

  /// Makes a new `program`. The error's message says why it could not.
  llvm::Expected<Change> apply(const Dump &dump);

  /// Null while nothing is known.
  Ir program;

private:
  void startFromPieces(llvm::ArrayRef<Dump> dumps);

  Toolchain &toolchain;
};

} // namespace phifuzz::stages
