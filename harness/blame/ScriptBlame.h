#pragma once

#include "harness/blame/LoneRewrites.h"

namespace phifuzz {

/// The op of a transform script after which a program is bad.
struct GuiltyTransform {
  /// A transform op, or a set of patterns. Empty if the pass runs no script.
  std::string name;
  /// The program, with a script that ends in that op.
  Ir program;
};

GuiltyTransform findGuiltyTransform(Toolchain &toolchain,
                                    mlir::Operation *before,
                                    const PassStep &step, Judge isBad);

/// Names the transform in the evidence, and as the pattern if there is none.
void blameTransform(llvm::StringRef name, Finding &finding);
/// What that has named. Empty if nothing.
llvm::StringRef transformOf(const Finding &finding);

/// For a pass that died: names its script's transform, if it has just one.
void blameOnlyTransform(const Case &testCase, mlir::MLIRContext &context,
                        Finding &finding);

/// Whether a finding's pattern is a transform op rather than a rewrite pattern.
bool isBlamedOnTransform(const Finding &finding);

/// The transform op of which that is the name of a method. Empty if none.
llvm::StringRef transformWithMethod(llvm::StringRef qualified);

} // namespace phifuzz
