#pragma once

#include "core/Case.h"
#include "core/Finding.h"
#include "core/Trace.h"
#include "oracles/spirv/Validator.h"

namespace phifuzz {

class Toolchain;

/// The finding for an invalid binary of `trace`, with the pass, or `serialize`,
/// that is at fault. Nothing if the source was written in the spirv dialect,
/// and broke that rule itself.
std::optional<Finding> blameInvalidBinary(Toolchain &toolchain,
                                          const Case &testCase,
                                          const Trace &trace,
                                          llvm::ArrayRef<Ir> stages,
                                          const spirv::Validation &validation);

/// What tells one wrong result of a driver from another, in a reduced case: the
/// most distinctive op of the kernel that the driver got.
std::string driverFaultIn(mlir::Operation *compiled);

} // namespace phifuzz
