#pragma once

#include "oracles/machine/Kernel.h"
#include "oracles/spirv/Semantics.h"

namespace phifuzz::spirv {

/// A variable outside any function, from a binary or from the dialect.
struct Variable {
  /// Of what it holds.
  const TypeLayout *shape = nullptr;
  spv::StorageClass storage = spv::StorageClass::Private;
  uint32_t set = 0;
  std::optional<uint32_t> binding;
  std::optional<spv::BuiltIn> builtin;
  /// Whether its struct is decorated so, which makes `Uniform` writable.
  bool isBufferBlock = false;
  /// One for each lane, or none.
  llvm::SmallVector<machine::Value> initializer;

  bool isBuffer() const;
  /// The other methods rely on it.
  bool isSupported() const;

  machine::Global makeGlobal() const;
  machine::Binding makeBinding(machine::GlobalId global) const;
  /// Its address. A built-in variable is filled in first.
  Reg emitAddress(machine::Builder &builder, machine::GlobalId global) const;
};

/// Adds a binding for a kernel's argument, and gives the argument: the buffer's
/// address, or else what it holds.
Regs bindArgument(machine::Builder &builder, machine::Kernel &kernel,
                  const Variable &buffer, bool isPointer);

/// Adds a binding that the kernel never uses, unless its place is taken.
void addUnusedBinding(machine::Kernel &kernel, const Variable &variable);

} // namespace phifuzz::spirv
