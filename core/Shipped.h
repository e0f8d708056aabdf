#pragma once

#include "llvm/ADT/Twine.h"

namespace phifuzz {

/// Where `path` is in the tree that this program was built or installed in.
std::string shippedPath(const llvm::Twine &path);

} // namespace phifuzz
