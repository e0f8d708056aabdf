#pragma once

#include "harness/input/Omission.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace phifuzz::lit {

/// One way in which the `RUN:` lines of a test compile a file.
struct Run {
  /// Another file beside the test. Empty for the test itself.
  std::string file;
  /// Nothing if it is to come from a crash reproducer's trailer.
  std::optional<std::string> pipeline;
  /// Empty if the file is not split.
  std::string splitMarker;
  bool allowUnregistered = false;

  bool operator==(const Run &) const = default;
};

struct RunLines {
  /// Each once, whichever features lit has.
  std::vector<Run> runs;
  /// For a test without runs, at least one.
  std::vector<Omission> omissions;
  /// Whether any line, understood or not, allows unregistered dialects.
  bool allowUnregistered = false;
  /// The marker of the last line, understood or not, that splits its input.
  std::string splitMarker;
};

/// Follows the file through the pipes and temporary files of its `RUN:` lines.
/// No command is run. It fails only if a limit is exceeded.
llvm::Expected<RunLines> readRunLines(llvm::StringRef text,
                                      llvm::StringRef path);

} // namespace phifuzz::lit
