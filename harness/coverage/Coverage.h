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

  /// To be called around the fork that is to run the compiler.
  void beforeFork();
  void inFork();

  /// What `compile` reaches.
  Reach measure(llvm::function_ref<void()> compile);

  /// What cannot be measured here, and why: one line each, for the user.
  std::vector<std::string> limitations;
  Blocks blocks;

private:
  FiringRecorder firings;
};

} // namespace phifuzz
