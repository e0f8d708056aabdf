#pragma once

#include "harness/cli/Commands.h"

namespace phifuzz::cli {

/// `export --format bundle`: of `files`, or of generated cases if the command
/// line names no path.
Status exportBundle(const Options &options, llvm::ArrayRef<std::string> files);

} // namespace phifuzz::cli
