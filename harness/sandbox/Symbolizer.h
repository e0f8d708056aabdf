#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <string>

namespace phifuzz {

/// Names the frames of a fork of this process, which has the same libraries at
/// the same addresses. A look-up scans all of libMLIR's symbols, and a
/// reduction meets the same frames hundreds of times, so it remembers them.
class Symbolizer {
public:
  /// The trace as LLVM prints one when it has no symbolizer.
  std::string describe(llvm::ArrayRef<void *> frames);

private:
  llvm::DenseMap<void *, std::string> names;
};

} // namespace phifuzz
