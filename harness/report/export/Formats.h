#pragma once

#include "harness/report/export/Recipe.h"

namespace phifuzz::exporting {

/// The contents of files, by their paths within the folder of an export.
using Files = std::map<std::string, std::string>;

/// `ID.sh`, and what it reads. It exits with 1 while the bug is there, 0 once
/// it is gone, and 2 if it cannot tell.
Files scriptOf(const Subject &subject, const Recipe &recipe);

/// `ID.mlir`, and what it reads.
Files litTestOf(const Subject &subject, const Recipe &recipe);

/// A `lit.cfg.py` that runs such tests outside any other suite.
std::string litConfigurationOf(llvm::ArrayRef<std::string> tools);

/// A bug report in Markdown. `showsBug` says whether the script was seen to.
std::string draftOf(const Subject &subject, const Recipe &recipe,
                    bool showsBug);

/// The folders that hold the subject's tools.
std::vector<std::string> toolFolders(const Subject &subject);

} // namespace phifuzz::exporting
