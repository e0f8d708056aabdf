#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace phifuzz {

/// The text of a `--semantics` file as `Meanings::semantics` holds it. A
/// mistake is `badInput`.
llvm::Expected<std::vector<std::string>> readSemantics(llvm::StringRef text,
                                                       llvm::StringRef file);

} // namespace phifuzz
