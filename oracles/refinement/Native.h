#pragma once

// Holds the machine to the processor: a function of the llvm dialect is run by
// both, on inputs where the machine finds it defined.

#include "oracles/refinement/Baseline.h"

namespace phifuzz {

/// A compiled program, in this process.
class NativeCode {
public:
  virtual ~NativeCode() = default;

  /// Takes and gives a word for each scalar of a function's signature.
  using Entry = void (*)(const uint64_t *arguments, uint64_t *results);
  /// Null if it cannot be called.
  virtual Entry find(llvm::StringRef function) = 0;
  /// Calls `entry`. That may crash, if the code or the machine is wrong.
  virtual void call(Entry entry, const uint64_t *arguments,
                    uint64_t *results) = 0;

  /// Memory that the program may free. It lasts until `release`.
  virtual void *allocate(uint64_t bytes) = 0;
  virtual void release() = 0;
};

/// Compares what `code`, which goes by `name`, and the machine make of `ir`,
/// the lowering of `source`.
Comparison compareNatively(const Case &testCase, mlir::Operation *source,
                           mlir::Operation *ir, const BaselineOptions &options,
                           NativeCode &code, llvm::StringRef name);

/// What `code` gives on `inputs` where the machine finds `ir` wrong. Empty if
/// the machine's run is undefined, or the code cannot be called.
std::string observeNatively(const Inputs &inputs, mlir::Operation *source,
                            mlir::Operation *ir, const BaselineOptions &options,
                            NativeCode &code);

} // namespace phifuzz
