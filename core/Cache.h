#pragma once

#include "llvm/ADT/Twine.h"

#include <optional>
#include <string>

/// Files in `~/.cache/phifuzz`, which only make the next start quicker. So no
/// failure here is an error.
namespace phifuzz {

std::optional<std::string> readCached(const llvm::Twine &name);

/// Each new build of a compiler adds files, so this also drops those that were
/// used longest ago, until the folder is small again.
void writeCached(const llvm::Twine &name, llvm::StringRef contents);

} // namespace phifuzz
