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

/// What tells one wrong result of a driver from another, in a reduced case. It
/// is read from the `spirv.module`, since many source ops give one instruction.
/// A loop or a 64-bit value that reduction has kept says more than any op.
std::string driverFaultIn(mlir::Operation *compiled);

/// The name that `driverFaultIn` has for an op. A driver's minimum and maximum
/// share their code, and so their bugs.
std::string faultNameOf(mlir::Operation *op);

} // namespace phifuzz
