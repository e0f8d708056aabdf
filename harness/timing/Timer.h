#pragma once

#include "harness/compile/Toolchain.h"
#include "harness/timing/Benchmarks.h"
#include "harness/timing/Timings.h"

namespace phifuzz::timing {

/// A size, and how many copies of the program one sample covers.
struct Load {
  unsigned size;
  unsigned copies;
};

/// Times the passes of one toolchain. Starting it, parsing, building the pass,
/// verifying and printing are left out.
class Timer {
public:
  virtual ~Timer() = default;

  /// With the toolchain's name and its clock, and no time yet.
  virtual Timings describe() const = 0;

  /// One sample for each load, of all its copies together. It is bad input if
  /// the toolchain lacks a pass or an option, and another error if a pass
  /// fails, dies or has nothing to run on.
  virtual llvm::Expected<std::vector<Sample>>
  time(const Benchmark &benchmark, llvm::ArrayRef<Load> loads) = 0;
};

llvm::Expected<std::unique_ptr<Timer>>
createLinkedTimer(const ToolchainOptions &options);
llvm::Expected<std::unique_ptr<Timer>>
createExternalTimer(const ToolchainOptions &options);

/// The real and CPU time that this thread spends in `work`.
Sample timeOf(llvm::function_ref<void()> work);

} // namespace phifuzz::timing
