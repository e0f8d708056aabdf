#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

/// A compiler's release as one number that grows with time. MLIR's is its major
/// version. One that is written `3.14` is 3014.
namespace phifuzz {

std::optional<unsigned> parseRelease(llvm::StringRef text);
std::string formatRelease(unsigned release);

} // namespace phifuzz
