#pragma once

#include "harness/whole/WholeCompiler.h"

namespace phifuzz::iree {

/// IREE, by its `iree-compile` and the `iree-run-module` beside that.
llvm::Expected<std::unique_ptr<Toolchain>>
createCompiler(const ToolchainOptions &options);

} // namespace phifuzz::iree
