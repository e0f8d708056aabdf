#pragma once

#include "harness/compile/Toolchain.h"
#include "harness/triage/Triage.h"

namespace phifuzz {

enum class ExportFormat {
  /// A draft of a bug report, and a script that fails while the bug is there.
  Upstream,
  /// A regression test, and a configuration if the folder has none.
  Lit,
};

struct Exported {
  /// The draft or the test.
  std::string file;
  /// Whether its commands were seen to fail.
  bool showsBug = false;
};

/// Writes the files for one finding into `folder`, named after its id. They
/// need stock tools alone. `toolchain`, made of `options`, showed the finding.
/// If one of them is there with other contents, it is bad input, and none is
/// written. `listedCase` is the text of its listed bug, or else of its own
/// case.
llvm::Expected<Exported>
exportFinding(const Report &report, Toolchain &toolchain,
              const ToolchainOptions &options, llvm::StringRef listedCase,
              ExportFormat format, llvm::StringRef folder);

} // namespace phifuzz
