#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mlir {
class Operation;
class SymbolTableCollection;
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

/// What all entries of one program share, found in one walk, so that the work
/// for each does not grow with their number.
class Catalogue {
public:
  /// `top` may be null, for a catalogue that `add` fills.
  explicit Catalogue(mlir::Operation *top);
  ~Catalogue();

  void add(Entry entry);
  /// The entries called `name`. Without a name: kernels that no host code
  /// launches and public host functions, or failing those, any function.
  std::vector<Entry> select(llvm::StringRef name);
  /// What `entry` has become here, preferably in SPIR-V. May be null.
  const Entry *counterpartOf(const Entry &entry) const;

  /// The public `memref.global`s with a value that stand beside `function`.
  llvm::ArrayRef<mlir::Operation *>
  publicGlobalsBeside(mlir::Operation *function);
  /// Half-way through lowering, casts stand between an index and its i32.
  bool hasLoweredIndices();
  bool isForOpenCl();
  mlir::SymbolTableCollection &symbols() { return *symbolTables; }

  mlir::Operation *const top;

private:
  /// The positions of the entries of one scope and name, by occurrence.
  struct Namesakes {
    llvm::SmallVector<size_t, 1> inSpirv, others;
  };

  std::vector<Entry> entries;
  std::map<std::pair<llvm::StringRef, std::string>, Namesakes> byName;
  std::map<mlir::Operation *, std::vector<mlir::Operation *>> publicGlobals;
  std::optional<bool> loweredIndices, forOpenCl;
  std::unique_ptr<mlir::SymbolTableCollection> symbolTables;
};

/// What a program's target attributes say about the device.
struct Target {
  unsigned subgroupSize = 32;
  bool hasFloat16 = false;
  bool isOpenCl = false;
};

Target targetOf(mlir::Operation *top);

} // namespace phifuzz::refinement
