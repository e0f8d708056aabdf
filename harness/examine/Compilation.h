#pragma once

#include "harness/compile/Toolchain.h"

namespace phifuzz {

/// A case that has been compiled. The IR between its passes is made only when
/// someone asks for it.
class Compilation {
public:
  /// A source that does not parse or verify is `badInput`, unless the case says
  /// that it is invalid.
  static llvm::Expected<Compilation> run(const Case &testCase,
                                         Toolchain &toolchain,
                                         const CompileOptions &options);

  Trace again(const CompileOptions &options) const;
  /// The valid IR after each pass.
  const std::vector<Ir> &stages();
  /// Of each pass that succeeded.
  llvm::ArrayRef<PassEffect> effects();
  /// The IR that pass `step` is given.
  mlir::Operation *before(size_t step);

  const Case &testCase;
  Toolchain &toolchain;
  Trace trace;

private:
  Compilation(const Case &testCase, Toolchain &toolchain, Trace trace,
              bool hasStages)
      : testCase(testCase), toolchain(toolchain), trace(std::move(trace)),
        hasStages(hasStages) {}

  bool hasStages;
};

} // namespace phifuzz
