#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::tracing {
class Action;
} // namespace mlir::tracing

namespace phifuzz {

/// A C++ name without `mlir::` and anonymous namespaces.
std::string shortName(llvm::StringRef qualified);

/// The debug name of the pattern that an `apply-pattern` action tries, written
/// into `storage`.
llvm::StringRef patternOf(const mlir::tracing::Action &action,
                          llvm::SmallVectorImpl<char> &storage);

} // namespace phifuzz
