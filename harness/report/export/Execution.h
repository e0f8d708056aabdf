#pragma once

#include "core/Trace.h"
#include "harness/triage/Triage.h"

/// Programs that run a case on its inputs, and look at the one element where
/// the finding shows. Each plan is absent if the case is beyond them.
namespace phifuzz::exporting {

struct CpuExecution {
  /// The case, with a kernel turned into a plain function.
  Case testCase;
  /// Defines `@observe`, which calls the entry and returns the element's bits.
  std::string main;
  /// `arg1[0]`. Empty if the finding is that the run itself goes wrong.
  std::string observed;
  int64_t expected;
};

std::optional<CpuExecution> planCpuExecution(const Report &report,
                                             mlir::Operation *source);

/// The header that tells `vulkanProgram` what to run.
std::optional<std::string> planVulkanExecution(const Report &report,
                                               mlir::Operation *source);

/// The source of a C program that dispatches one kernel.
llvm::StringRef vulkanProgram();

} // namespace phifuzz::exporting
