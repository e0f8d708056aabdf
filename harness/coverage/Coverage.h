#pragma once

#include "harness/coverage/Blocks.h"
#include "harness/coverage/Firings.h"

namespace phifuzz {

struct ToolchainOptions;

/// Feedback from the linked compiler and its plugins, which need no
/// instrumentation. A `Sandbox` that is given one reports each case's `Reach`.
class Coverage {
public:
  /// The plugins must be loaded.
  explicit Coverage(const ToolchainOptions &options);

  /// To be called around any fork that is to run MLIR, since it inherits the
  /// breakpoints that this process may have.
  static void beforeFork();
  static void inFork();

  /// What `compile` reaches.
  Reach measure(llvm::function_ref<void()> compile);

  /// What cannot be measured here, and why: one line each, for the user.
  std::vector<std::string> limitations;
  Blocks blocks;

private:
  FiringRecorder firings;
};

} // namespace phifuzz
