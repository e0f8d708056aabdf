#pragma once

#include "harness/compile/external/Descriptor.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace phifuzz {

/// The table from which a tool's fork server sets breakpoints. It lasts as long
/// as this object does in the process that made it.
class ToolBreakpoints {
public:
  /// `files` is as from `Toolchain::codeFiles`. Those without code of MLIR are
  /// left out, and so, with a line in `problems`, are those that cannot be
  /// watched.
  ToolBreakpoints(llvm::ArrayRef<std::string> files,
                  std::vector<std::string> &problems);

  /// By which any process of this user can open it.
  std::string path;
  /// As in `Blocks`.
  uint32_t total = 0;
  uint64_t stamp = 0;

private:
  external::Descriptor file;
};

} // namespace phifuzz
