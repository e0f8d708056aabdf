#pragma once

#include "harness/report/export/Recipe.h"

namespace phifuzz::exporting {

/// The contents of files, by their paths within the folder of an export.
using Files = std::map<std::string, std::string>;

/// `ID.sh`, and what it reads. It exits with 1 while the bug is there, 0 once
/// it is gone, and 2 if it cannot tell.
Files scriptOf(const Subject &subject, const Recipe &recipe);

/// What the tools make of a case. Any may be empty.
struct Outputs {
  /// The IR after the guilty pass, where that is what is wrong.
  std::string wrong;
  /// For a round trip: what should come back, in generic form.
  std::string generic;
  /// Their diagnostics, or their stack dump.
  std::string errors;
};

/// `ID.mlir`, a test of `mlir-opt` and `FileCheck`. Nothing for a bug in
/// another program.
std::optional<Files> checkTestOf(const Subject &subject,
                                 const Outputs &outputs);

/// `ID.mlir` with the commands of a recipe, and what it reads.
Files litTestOf(const Subject &subject, const Recipe &recipe);

/// A `lit.cfg.py` that runs such tests outside any other suite.
std::string litConfigurationOf(llvm::ArrayRef<std::string> tools);

/// A bug report in Markdown. `showsBug` says whether the script was seen to.
std::string draftOf(const Subject &subject, const Recipe &recipe,
                    const Outputs &outputs, bool showsBug);

/// The folders that hold the subject's tools.
std::vector<std::string> toolFolders(const Subject &subject);

} // namespace phifuzz::exporting
