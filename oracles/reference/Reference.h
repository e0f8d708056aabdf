#pragma once

#include "oracles/machine/Kernel.h"

#include "llvm/Support/Error.h"

#include <functional>
#include <optional>

namespace mlir {
class Attribute;
class Operation;
class SymbolTableCollection;
} // namespace mlir

namespace phifuzz::reference {

class Rules;

struct DecodeOptions {
  unsigned indexWidth = 64;
  /// Log the operands and results of every op, for blame; see `Observed`.
  bool observe = false;
  machine::Specializations specializations;
  /// Asked at each `gpu.launch_func`. It gives the number to dispatch, or none
  /// to have the `gpu.func` run.
  std::function<std::optional<uint32_t>(mlir::Operation *launch)> findKernel;
  /// If given, finds symbols without a search of their module each time.
  mlir::SymbolTableCollection *symbols = nullptr;
  /// The function that this was compiled from. The declarations around it say
  /// what the pointers stand for that an external function now takes.
  mlir::Operation *source = nullptr;
  /// For the ops and types of a compiler's own. They go before the usual ones.
  const Rules *ownRules = nullptr;
};

/// What the `position` of a logged step says about the scalar.
struct Observed {
  uint32_t lane : 16;
  /// Among the op's results or operands.
  uint32_t number : 15;
  uint32_t isOperand : 1;
};

/// The names of all ops that the reference can run, sorted.
std::vector<llvm::StringRef> interpretedOps();

/// What an attribute in a `gpu.module`'s list of targets says, or 0.
unsigned subgroupSizeOf(mlir::Attribute target);

/// The names of a `spirv.module`'s kernels: its entry points, and its functions
/// with a `spirv.entry_point_abi`.
std::vector<std::string> spirvKernelNames(mlir::Operation *module);

/// Decodes one of those with a `Decoder` that extends `origins`. The error says
/// what the reference lacks.
llvm::Expected<machine::Kernel>
decodeSpirvKernel(mlir::Operation *module, llvm::StringRef name,
                  const DecodeOptions &options,
                  std::vector<mlir::Operation *> &origins);

} // namespace phifuzz::reference
