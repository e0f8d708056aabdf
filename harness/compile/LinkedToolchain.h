#pragma once

#include "harness/compile/Toolchain.h"

namespace phifuzz {

/// The libMLIR that phifuzz is linked to, run in this process.
llvm::Expected<std::unique_ptr<Toolchain>>
createLinkedToolchain(const ToolchainOptions &options);

} // namespace phifuzz
