#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz::refinement {

/// A function or a kernel with a body.
struct Entry {
  /// The function, or the `spirv.module` of a SPIR-V kernel.
  mlir::Operation *op = nullptr;
  /// The module that it is in, by the name that it had before any lowering.
  llvm::StringRef scope;
  std::string name;
  /// For a SPIR-V kernel, how many `spirv.module`s come before its own; else
  /// -1.
  int spirvModule = -1;
  /// How many entries before it have the same scope and name.
  unsigned occurrence = 0;

  bool isSpirv() const { return spirvModule >= 0; }
  /// Whether it may have callers that the compiler does not see.
  bool isPublic() const;
};

/// `__spv__kernels` is what became of `kernels`.
llvm::StringRef scopeOfSpirvModule(llvm::StringRef name);

std::vector<Entry> findEntries(mlir::Operation *top);

/// The entries called `name`. Without a name: kernels that no host code
/// launches and public host functions, or failing those, any function.
std::vector<Entry> selectEntries(mlir::Operation *top, llvm::StringRef name);

/// What `entry` has become among `entries`, preferably in SPIR-V. May be null.
const Entry *findCounterpart(const std::vector<Entry> &entries,
                             const Entry &entry);

/// What a program's SPIR-V target says about the device.
struct Target {
  unsigned subgroupSize = 32;
  bool hasFloat16 = false;
};

Target targetOf(mlir::Operation *top);

} // namespace phifuzz::refinement
