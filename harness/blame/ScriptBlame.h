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

/// Names the transform: as the pattern, or beside one as the cause.
void blameTransform(llvm::StringRef name, Finding &finding);

/// Whether a finding's pattern is a transform op rather than a rewrite pattern.
bool isBlamedOnTransform(const Finding &finding);

/// The transform op of which that is the name of a method. Empty if none.
llvm::StringRef transformWithMethod(llvm::StringRef qualified);

} // namespace phifuzz
