#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <utility>

namespace phifuzz {

/// Two texts of IR as markup, with the lines that only one has in `<del>` and
/// `<ins>`. Lines that differ only in the names of values and blocks are alike.
std::pair<std::string, std::string> markDifference(llvm::StringRef before,
                                                   llvm::StringRef after);

} // namespace phifuzz
