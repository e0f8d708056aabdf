#pragma once

#include "harness/compile/Toolchain.h"

namespace phifuzz {

/// Differs when another build of the compiler is under test: another program,
/// library, translator or plugin.
std::string buildStamp(const ToolchainOptions &options);

/// Whether the compiler may change and keep its stamp, as one behind a script
/// may.
bool escapesStamp(const ToolchainOptions &options);

} // namespace phifuzz
