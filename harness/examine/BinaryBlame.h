#pragma once

#include "core/Case.h"
#include "core/Trace.h"
#include "oracles/spirv/Validator.h"

namespace phifuzz {

class Toolchain;

/// The pass, or `serialize`, that is at fault for an invalid binary of `trace`.
/// Nothing if the source was written in the spirv dialect, and broke that rule
/// itself.
std::optional<std::string>
blameInvalidBinary(Toolchain &toolchain, const Case &testCase,
                   const Trace &trace, llvm::ArrayRef<Ir> stages,
                   const spirv::Validation &validation);

} // namespace phifuzz
