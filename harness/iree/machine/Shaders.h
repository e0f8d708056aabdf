#pragma once

#include "core/Trace.h"
#include "oracles/machine/Machine.h"

#include <deque>

namespace phifuzz::iree {

/// Runs the dispatches that are SPIR-V, each on a machine of its own, which
/// holds just the ranges that are bound.
class Shaders : public machine::Dispatcher {
public:
  /// These are as in `Reading`.
  Shaders(llvm::ArrayRef<Binary> binaries, bool bindsExactly)
      : binaries(binaries), bindsExactly(bindsExactly) {}

  /// Gives the number by which to dispatch a `spirv.func`. Its arguments are a
  /// pointer for each of its `bindings`, their lengths, and its constants.
  llvm::Expected<uint32_t> add(mlir::Operation *function, unsigned subgroupSize,
                               size_t bindings);

  machine::Ending
  dispatch(machine::Machine &host, uint32_t number, machine::Dim3 grid,
           machine::Dim3 block,
           llvm::ArrayRef<machine::TypedValue> arguments) override;

private:
  struct Shader {
    machine::Kernel kernel;
    unsigned subgroupSize;
    size_t bindings;
    std::optional<machine::Machine> machine;
  };

  llvm::ArrayRef<Binary> binaries;
  bool bindsExactly;
  std::deque<Shader> shaders;
};

} // namespace phifuzz::iree
