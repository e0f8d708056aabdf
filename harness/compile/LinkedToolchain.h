#pragma once

#include "harness/compile/Toolchain.h"

namespace phifuzz {

/// What a build of MLIR with assertions says of a pass that erases an op which
/// is in use. The linked toolchain finds that out by itself, and says the same.
constexpr llvm::StringLiteral erasedWhileUsed =
    "operation destroyed but still has uses";

/// Whether more operands are in the program than its values have uses. Then
/// some belong to a value that was erased, and what the verifier makes of that
/// freed memory is chance.
bool usesErasedValue(mlir::Operation *module);

/// MLIR's verifier, and a rule that only its parser has: no constant has a
/// dynamic shape. It reports what it finds as a diagnostic.
bool isValidOutput(mlir::Operation *op);

/// The libMLIR that phifuzz is linked to, run in this process.
llvm::Expected<std::unique_ptr<Toolchain>>
createLinkedToolchain(const ToolchainOptions &options);

} // namespace phifuzz
