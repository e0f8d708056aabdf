#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace phifuzz {

/// Fails with `badInput` if regions, types, attributes or affine expressions in
/// MLIR text nest deeper than `maxNesting`. It takes one pass over the text and
/// no stack, so it is safe where MLIR's parser is not.
llvm::Error checkNesting(llvm::StringRef text, llvm::StringRef path);

} // namespace phifuzz
