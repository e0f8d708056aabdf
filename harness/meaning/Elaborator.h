#pragma once

#include "harness/compile/Toolchain.h"

namespace phifuzz {

class Semantics;

/// Gives the user's ops in any stage of a case their meaning, so that the
/// reference can run it: by the case's semantics and then its reference
/// pipeline, or with neither by the ops' folders.
class Elaborator {
public:
  /// Both must outlive the result. Semantics that do not parse are `badInput`.
  static llvm::Expected<std::shared_ptr<Elaborator>>
  create(const Case &testCase, Toolchain &toolchain);

  /// As `BaselineOptions::elaborate`.
  Ir elaborate(mlir::Operation *module);

  /// The ways that have been used, as names of oracles.
  std::vector<std::string> ways;
  /// How the reference pipeline last failed, if it has.
  std::string failure;
  bool hasUsedFolder = false;

  Elaborator(const Case &testCase, Toolchain &toolchain)
      : testCase(testCase), toolchain(toolchain) {}

private:
  Ir lower(mlir::Operation *module);
  void noteWay(const char *way);

  const Case &testCase;
  Toolchain &toolchain;
  std::shared_ptr<Semantics> semantics;
};

} // namespace phifuzz
